#!/bin/sh
# Rebuilds the samples that need only LLVM's tools, which must be on PATH with clang-19. Run make.sh first.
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

compile() { # output, GPU, source, flags
	out=$1 gpu=$2
	shift 2
	"${CLANG:-clang}" -target amdgcn-amd-amdhsa -nogpulib -w -O2 -mcpu="$gpu" "$@" -o "$out"
}
for gpu in gfx11-generic gfx9-4-generic; do compile "generic-$gpu.hsaco" $gpu generic.cl; done
for n in 16 128; do compile "spills-$n.hsaco" gfx90a spills.cl -DN=$n; done
compile large-gfx1100.hsaco gfx1100 large.cl
compile stripped.hsaco gfx1100 large.cl -Wl,--strip-all
compile dynamic-lds.hsaco gfx942 dynamic-lds.ll
(CLANG=clang-19 compile generic-gfx940.hsaco gfx940 generic.cl) # the last that knows it
compile by-hand-gfx942.hsaco gfx942 by-hand.S -DWAVE=64
compile by-hand-gfx1250.hsaco gfx1250 by-hand.S -DWAVE=32

clang -fopenmp --offload-arch=gfx90a,gfx1100 -nogpulib -O2 -r openmp.c -o openmp-r.o

# An object file with a section for each entry, and a bundle with the header of a SPIR-V module.
llvm-mc -triple=x86_64-linux-gnu -filetype=obj /dev/null -o empty.o
llvm-as capped.ll -o capped.bc
printf '\003\002\043\007\000\000\001\000\000\000\000\000\001\000\000\000\000\000\000\000' >header.spv
host=host-x86_64-unknown-linux-gnu hip=hip-amdgcn-amd-amdhsa-
clang-offload-bundler --type=o --targets=$host,$hip-gfx1100,$hip-gfx900 --input=empty.o --input=v5-gfx1100.hsaco --input=capped.bc --output=sections.o
clang-offload-bundler --type=o --targets=$host,$hip-gfx900 --input=empty.o --input=capped.bc --output=bitcode.o
clang-offload-bundler --type=bc --targets=$host,$hip-gfx1100,hip-spirv64-amd-amdhsa--amdgcnspirv --input=/dev/null --input=v5-gfx1100.hsaco --input=header.spv --output=spirv.hipfb
clang-offload-bundler --type=bc --targets=$host,$hip-gfx1100 --input=/dev/null --input=stripped.hsaco --output=stripped.hipfb

# What kpack leaves in a library: a MessagePack map.
printf '\202\253kernel_name\244libx\262kpack_search_paths\221\273../.kpack/x_@GFXARCH@.kpack' >reference
embed x86_64-linux-gnu '.rocm_kpack_ref,"a"' reference kpack.o
rm empty.o capped.bc header.spv reference

# What Go's standard library cannot write: a thin archive, bzip2, and a tar file with holes.
rm -f thin.a
llvm-ar rcTD thin.a v5-gfx1100.hsaco ../testdata/host-compressed.o
bzip2 -c cayman.o >cayman.o.bz2
truncate -s 1M holes
cat cayman.o >>holes
tar --sparse --owner=0 --group=0 --mtime=@0 -czf sparse.tar.gz holes
rm holes
