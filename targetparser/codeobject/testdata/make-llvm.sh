#!/bin/sh
# Rebuilds the samples that need only LLVM's tools, which must be on PATH. Run make.sh first.
set -eu
cd "$(dirname "$0")"

llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj capped.ll -o capped-gfx900.o
echo 'define amdgpu_kernel void @k() { ret void }' | llc -mtriple=r600 -mcpu=cayman -filetype=obj -o cayman.o
echo 'define amdgpu_cs void @k() { ret void }' | llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 -filetype=obj -o pal-gfx1030.o

image() { echo "--image=file=$1,triple=amdgcn-amd-amdhsa,arch=$2,kind=hip"; }
cp v5-gfx1100.hsaco first.o
cp v6-gfx942.hsaco second.o
llvm-as capped.ll -o third.bc
llvm-offload-binary "$(image first.o gfx1100)" "$(image second.o gfx942)" "$(image third.bc gfx900)" -o offload.bin
rm first.o second.o third.bc

embed() { # triple, section, file, output
	printf '.section %s\n.incbin "%s"\n' "$2" "$3" | llvm-mc -triple="$1" -filetype=obj -o "$4"
}
embed i386-linux-gnu '.llvm.offloading,"e",@llvm_offloading' offload.bin host-offload-32.o
embed x86_64-windows-msvc '.hip_fatbin,"dr"' compressed-v3.hipfb host-windows.obj

cp host-compressed.o a-member-with-a-long-name.o
rm -f gnu.a bsd.a
llvm-ar --format=gnu rcD gnu.a a-member-with-a-long-name.o kernels.hip host-windows.obj
llvm-ar --format=bsd rcD bsd.a a-member-with-a-long-name.o
rm a-member-with-a-long-name.o
