# Writes a Talos image, as root in the rescue system. It can be killed anywhere:
# the disk gets its partition table last, in one write with the mark that says
# that this installation is complete.
set -euo pipefail

value() { IFS= read -r -d '' "$1"; }
value identity
value url
value wipe_others
value target
value count
disks=()
for ((i = 0; i < count; i++)); do
	value disk
	disks+=("$disk")
done

# Partitions start at 1 MiB, and nothing uses the sectors just before.
mib=1048576
written=$((mib - 512))
wiped=$((mib - 1024))

# The step puts this line in its report, so it must not show the URL.
die() {
	echo "error: $1"
	exit "${2:-1}"
}

# A mark covers the GPT's disk GUID, so it lapses when another system is installed.
mark() { { echo "$identity $2" && dd if="$1" bs=8 skip=71 count=2 status=none; } | sha256sum; }
marked() { cmp -s -i "$2:0" -n 64 "$1" <(mark "$1" "$2"); }
set_mark() { mark "$1" "$2" | dd of="$1" bs=512 seek=$(($2 / 512)) conv=notrunc,fsync status=none; }

# Talos creates its STATE partition when it takes a config, and a reset deletes it. An
# encrypted one cannot be read here, so any file system or LUKS header on it counts.
# Every disk is looked at, because Talos takes its config from whichever has one.
refuse_configured() {
	local disk table number start name status
	for disk in "${disks[@]}"; do
		# A disk that is to be erased must not pass for an empty one by being unreadable.
		if [ "$wipe_others" = true ]; then head -c "$mib" "$disk" >/dev/null; fi
		# partx also fails for a disk without a table, such as a half-written one.
		table=$(partx --raw --noheadings --output NR,START,NAME "$disk" 2>/dev/null) || continue
		grep -q ' META$' <<<"$table" || continue
		while read -r number start name; do
			[ "$name" = STATE ] || continue
			dd if="$disk" bs=512 skip="$start" count=8 status=none >/dev/null
			status=0
			blkid --probe --offset $((start * 512)) "$disk" >/dev/null || status=$?
			# blkid exits with 2 if it finds no signature.
			[ "$status" = 2 ] || die "partition $number (STATE) of ${disk##*/} holds a Talos config" 66
		done <<<"$table"
	done
}

erase() {
	# The rescue system assembles what it finds. Whether this was enough is checked below.
	vgchange --activate n >/dev/null 2>&1 || true
	mdadm --stop --scan 2>/dev/null || true
	udevadm settle
	local users devices
	users=$(lsblk -nro TYPE,MOUNTPOINT "$1")
	if grep -qvxE '(disk|part) ?' <<<"$users"; then
		die "cannot erase ${1##*/}: it is mounted, or a RAID or a volume still runs on it"
	fi
	# Partitions first: a RAID signature would outlast the table.
	devices=$(lsblk -nlpo NAME "$1" | tac)
	while IFS= read -r device; do
		wipefs --all --force --quiet "$device"
	done <<<"$devices"
}

# The whole image is checked in memory first, so a bad one costs no data.
fetch() {
	echo "downloading the image"
	local status=0
	wget --quiet --tries=5 --timeout=60 --retry-on-http-error=429,500,502,503,504 --output-document=talos.zst -- "$url" || status=$?
	case $status in
	0) ;;
	8) die "cannot download the image: its server answers with an error" 65 ;;
	*) die "cannot download the image: wget exits with $status; check that the Robot firewall lets replies in" ;;
	esac
	zstd -tq talos.zst || die "cannot unpack the image: it is damaged, or not zstd"
	head -c "$mib" <(zstd -dcq talos.zst 2>/dev/null) >talos.head
	cmp -s -i 512:0 -n 8 talos.head <(echo "EFI PART") || die "cannot find a partition table in the image" 65
	cmp -s -i "$wiped:0" -n 1024 talos.head /dev/zero || die "cannot find room for the mark in the image" 65
	set_mark talos.head "$written"
}

write() {
	# If nobody listens any more, saying this ends the script before it does harm.
	echo "writing the image to ${target##*/}"
	erase "$target"
	dd if=/dev/zero of="$target" bs=$mib count=1 conv=fsync status=none
	zstd -dcq talos.zst | dd of="$target" bs=$mib skip=1 seek=1 iflag=fullblock conv=fsync status=none
	dd if=talos.head of="$target" bs=$mib conv=fsync status=none
	marked "$target" "$written" || die "cannot read the mark back from ${target##*/}"
	rm talos.zst talos.head
}

# The script of a killed step may still be running.
exec 9>talos.lock
flock 9

if [ -z "$target" ]; then
	refuse_configured
	exit
fi

# A disk that cannot be read must not pass for one without a mark.
head -c "$mib" "$target" >/dev/null
installed=
for disk in "${disks[@]}"; do
	if marked "$disk" "$written"; then installed=$disk; fi
done
if [ -n "$installed" ]; then
	target=$installed
	echo "${target##*/} already holds this installation"
else
	refuse_configured
	fetch
	write
fi

if [ "$wipe_others" = true ] && ! marked "$target" "$wiped"; then
	[ -z "$installed" ] || refuse_configured
	for disk in "${disks[@]}"; do
		[ "$disk" != "$target" ] || continue
		echo "erasing the signatures of ${disk##*/}"
		erase "$disk"
	done
	set_mark "$target" "$wiped"
fi
