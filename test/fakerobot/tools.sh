#!/bin/sh
# Every program of the rescue system that could reach a device, the network or
# the power switch. It is called through links, and works only under $ROOT:
#
#   dev/         disks, partitions  real/      the real programs
#   flags/       faults and state   installs   a line per full image written
#   table, body  parts of an image  countdown  changes left until the kill
set -eu
tool=${0##*/}

die() { echo "$tool: $1" >&2; exit "${2:-1}"; }
flag() { [ -s "$ROOT/flags/$1" ]; }
confine() {
	case $1 in
	*..*) die "$1: outside the fake" ;;
	"$ROOT"/dev/*) [ -f "$1" ] || die "$1: no such device" ;;
	/dev/zero | "$ROOT"/home/*) ;;
	/*) die "$1: outside the fake" ;;
	esac
}

# change comes before every write to a disk.
change() {
	if flag "raid-${1##*/}"; then die "$1: written under a running RAID"; fi
	[ -s "$ROOT/countdown" ] || return 0
	read -r left <"$ROOT/countdown"
	echo $((left - 1)) >"$ROOT/countdown"
	# Each SSH command has a process group of its own.
	[ "$left" -ne 1 ] || kill -s KILL 0
}

image() {
	if flag download-no-disk; then
		cat "$ROOT/body"
	else
		cat "$ROOT/table" /dev/zero | head -c 1048576
		printf '%s\n' "$1"
		cat "$ROOT/body"
	fi | "$ROOT/real/zstd" -1 -qc
}

last=
for last; do :; done

case $tool in
dd)
	disk=
	for arg; do
		# The files need not survive a crash of this machine, and syncing them is slow.
		shift
		case $arg in conv=fsync | conv=notrunc,fsync) ;; *) set -- "$@" "$arg" ;; esac
		case $arg in if=* | of=*) confine "${arg#??=}" ;; esac
		case $arg in of="$ROOT"/dev/*) disk=${arg#of=} ;; esac
	done
	[ -n "$disk" ] || exec "$ROOT/real/dd" "$@"
	change "$disk"
	if flag write-fails && [ -p /dev/stdin ] && [ "${1%%=*}" != if ]; then
		head -c 1100000 | "$ROOT/real/dd" "$@" conv=notrunc
		die "error writing '$disk': Input/output error"
	fi
	# A device cannot be truncated.
	"$ROOT/real/dd" "$@" conv=notrunc
	# Single sectors between the table and the first partition are not the image.
	case " $* " in *" bs=512 seek=204"[0-7]" "*) exit 0 ;; esac
	if cmp -s -n 17408 "$ROOT/table" "$disk" && grep -qa '^end of image$' "$disk"; then
		echo "$disk" >>"$ROOT/installs"
	fi
	;;
blkid | partx)
	confine "$last"
	exec "$ROOT/real/$tool" "$@"
	;;
wipefs)
	[ "$*" = "--all --force --quiet $last" ] || die "unknown arguments: $*"
	confine "$last"
	change "${last%p1}"
	case $last in
	*p1)
		# A partition goes with its table, and its signature stays out of reach.
		! cmp -s -n 1024 "${last%p1}" /dev/zero || die "$last: no such device"
		: >"$last"
		;;
	*) "$ROOT/real/dd" if=/dev/zero of="$last" bs=1024 count=1 conv=notrunc status=none ;;
	esac
	;;
lsblk)
	case $* in
	"--json --bytes --nodeps --paths --output NAME,TYPE,SIZE,MODEL,SERIAL,WWN,TRAN,RO,LOG-SEC") cat "$ROOT/lsblk.json" ;;
	"-nlpo NAME $last")
		confine "$last"
		echo "$last"
		if [ -s "${last}p1" ]; then echo "${last}p1"; fi
		;;
	"-nro TYPE,MOUNTPOINT $last")
		confine "$last"
		printf 'disk \npart \n'
		if flag "raid-${last##*/}"; then echo 'raid1 '; fi
		;;
	*) die "unknown arguments: $*" ;;
	esac
	;;
mdadm)
	[ "$*" = "--stop --scan" ] || die "unknown arguments: $*"
	if flag raid-stuck; then die "Cannot get exclusive access to /dev/md0"; fi
	rm -f "$ROOT"/flags/raid-*
	;;
wget)
	out=
	while [ $# -gt 1 ]; do
		case $1 in
		--output-document=*) out=${1#*=} ;;
		--quiet | --tries=* | --timeout=* | --retry-on-http-error=* | --) ;;
		*) die "unknown argument: $1" 2 ;;
		esac
		shift
	done
	confine "$out"
	exec >"$out"
	if flag offline; then exit 4; fi
	if flag download-missing; then exit 8; fi
	if flag download-cut || flag download-short; then
		image "$1" | head -c 30000
		flag download-short || exit 4
	else
		image "$1"
	fi
	;;
zstd)
	confine "$last"
	if flag unpack-cut && [ "$1" != -tq ]; then
		"$ROOT/real/zstd" "$@" | head -c 1100000
		die "killed" 137
	fi
	exec "$ROOT/real/zstd" "$@"
	;;
hostname) if flag not-rescue; then echo debian; else echo rescue; fi ;;
reboot) if flag reboot-lost; then : >"$ROOT/flags/reboot-lost"; else echo on >"$ROOT/flags/reboot"; fi ;;
udevadm | vgchange) ;;
*) die "no such tool" 127 ;;
esac
