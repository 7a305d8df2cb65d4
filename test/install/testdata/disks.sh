#!/bin/sh
# Makes the disks in this folder with sfdisk, mkfs.xfs and cryptsetup. They have the
# partition labels of Talos, and the first 64 KiB of the file system on STATE.
set -eu
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

truncate -s 300M "$work/xfs" "$work/luks"
mkfs.xfs -q -L STATE "$work/xfs"
printf test | cryptsetup luksFormat -q --type luks2 --pbkdf pbkdf2 --pbkdf-force-iterations 1000 "$work/luks" -

# disk NAME CONTENT LABEL... puts the content on the third partition.
disk() {
	name=$1 content=$2
	shift 2
	truncate -s 5M "$work/$name"
	{
		echo 'label: gpt'
		printf 'size=2048, name=%s\n' "$@"
	} | sfdisk -q "$work/$name"
	dd if="$content" of="$work/$name" bs=64K seek=48 count=1 conv=notrunc status=none
	gzip -9n <"$work/$name" >"$name.gz"
}

disk configured "$work/xfs" EFI META STATE
disk encrypted "$work/luks" EFI META STATE
disk unformatted /dev/zero EFI META STATE
disk reset "$work/luks" EFI META
disk other-system "$work/xfs" EFI root STATE
