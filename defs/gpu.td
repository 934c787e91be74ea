// What a GPU is. Every field of the class GPU is a column of the Go table, and
// the comment above it is the column's documentation.

class GPU<string name, list<SubtargetFeature> features> : Processor<name, features> {
  // The architecture: "amdgcn" or "r600".
  string Arch = "";
  // Major, minor and stepping of the instruction set. R600 has none.
  list<int> IsaVersion = [];
  // The number that stands for the processor in the flags of an ELF file.
  int ELFMach = ?;
  // The silicon revision that tells the GPU from another with its ISA version.
  int ASICRevision = ?;
  // Whether the name stands for no hardware, only for a compiler's defaults.
  bit IsPseudoTarget = false;
  // The GPU that took the place of a retired one, which compilers no longer know.
  GPU Successor = ?;
  // Whether Linux's driver starts every process with xnack off, unless it is told otherwise.
  bit XNACKOffByDefault = false;

  // The GPUs that run the code of a generic processor.
  list<Processor> CoveredGPUs = [];
  // The version that compilers stamp on the code of a generic processor, else 0.
  int GenericVersion = 0;
  // The oldest version of generic code that the GPU runs.
  int MinGenericVersion = 1;

  // The architecture word of a triple that means this processor alone.
  string SubArchName = ?;
  // The architecture word shared by GPUs that have no generic processor.
  string SharedSubArchName = ?;

  // Lanes in a wave, unless another size is asked for.
  int DefaultWaveSize = 64;
  // Most waves that one execution unit (a SIMD) can hold.
  int MaxWavesPerEU = 10;
  // SIMDs that a work-group can spread over: in WGP mode, where there is one.
  int FullSIMDs = 4;
  // SIMDs that a work-group can spread over in CU mode.
  int HalfSIMDs = 4;
  // Work-groups of more than one wave that a compute unit can hold.
  int BarriersPerCU = 16;

  // SGPRs in the register file of one SIMD.
  int TotalSGPRs = 512;
  // Most SGPRs that a kernel can use for its own values.
  int AddressableSGPRs = 104;
  // Most SGPRs that a kernel can have, counting reserved ones such as VCC.
  int MaxSGPRs = 104;
  // SGPRs are handed out in blocks of this many.
  int SGPRGranule = 8;

  // Rules that a column's Min and Max (table.td) cannot state.
  assert !or(!eq(Arch, "amdgcn"), !eq(Arch, "r600")),
    "the Arch of " # name # " must be amdgcn or r600";
  assert !or(!eq(DefaultWaveSize, 64), !eq(DefaultWaveSize, 32),
             !and(!eq(DefaultWaveSize, 16), !eq(Arch, "r600"))),
    "the DefaultWaveSize of " # name # " must be 32 or 64, or on R600 16";
  assert !or(!lt(FullSIMDs, 1), !lt(HalfSIMDs, 1), !eq(HalfSIMDs, FullSIMDs),
             !eq(!mul(HalfSIMDs, 2), FullSIMDs)),
    "the HalfSIMDs of " # name # " must be its FullSIMDs, or half of them";
  assert !and(!le(SGPRGranule, AddressableSGPRs), !le(AddressableSGPRs, MaxSGPRs),
              !le(MaxSGPRs, TotalSGPRs)),
    "the SGPRGranule, AddressableSGPRs, MaxSGPRs and TotalSGPRs of " # name #
    " must each be at most the next";
  assert !eq(!empty(CoveredGPUs), !eq(GenericVersion, 0)),
    name # " must have a GenericVersion if it has CoveredGPUs, and only then";
  assert !empty(!filter(gpu, CoveredGPUs, !gt(!cast<GPU>(gpu).MinGenericVersion, GenericVersion))),
    "the GenericVersion of " # name # " is below the MinGenericVersion of a GPU that it covers";
}

defvar FirstAMDGCNMach = 0x20;
defvar HexDigits = "0123456789abcdef";

// The end of a name or subarch: [9, 0, 10] gives "0a".
class MinorAndStepping<list<int> isa> {
  string Text = !substr(HexDigits, !and(isa[1], 15), 1) # !substr(HexDigits, !and(isa[2], 15), 1);
}

// An AMDGCN processor that code is compiled for: a real GPU, or a generic one
// if its name ends in "-generic".
class AMDGCN<string name, list<int> isa, int mach, list<SubtargetFeature> features>
  : GPU<name, features> {
  // A short version is padded here, so that the generator gets to report it.
  defvar version = !listconcat(isa, [0, 0, 0]);
  defvar plainName = "gfx" # version[0] # MinorAndStepping<version>.Text;
  defvar isGeneric = !ge(!find(name, "-generic"), 0);

  let Arch = "amdgcn";
  let IsaVersion = isa;
  let ELFMach = mach;
  let GenericVersion = !if(isGeneric, 1, 0);
  // gfx90a is amdgpu9.0a, and gfx10-3-generic is amdgpu10.3.
  let SubArchName = "amdgpu" # !if(isGeneric,
    !subst("-", ".", !subst("-generic", "", !subst("gfx", "", name))),
    !cast<string>(version[0]) # "." # MinorAndStepping<version>.Text);

  assert !or(isGeneric, !eq(!find(name # "-", plainName # "-"), 0)),
    "the name " # name # " disagrees with its ISA version, which spells " # plainName;
  assert !or(!not(isGeneric), !not(!empty(CoveredGPUs))),
    "the generic processor " # name # " covers no GPU: set CoveredGPUs";
  assert !or(isGeneric, !empty(CoveredGPUs)),
    name # " covers other GPUs, so its name must end in -generic";
  assert !and(!ge(version[0], 6), !lt(version[1], !size(HexDigits))),
    "the ISA version of " # name # " must have a major of 6 or more, and a minor of one hex digit";
  assert !or(!ne(DefaultWaveSize, 32), !ge(version[0], 10)),
    name # " cannot have waves of 32 lanes, which came with gfx10";
  assert !ge(ELFMach, FirstAMDGCNMach), "the ELF number of " # name # " is one of R600's";
}

// Other names for a GPU.
multiclass Aliases<GPU gpu, list<string> names> {
  foreach name = names in
    def : ProcessorAlias<name, gpu.Name>;
}
