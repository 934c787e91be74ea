// Sizes of the hardware, as features without a name: each sets a column of the
// table (see table.td), and none can be named on a command line.

class SetsUnchecked<string column, int value>
  : SubtargetFeature<"", column, !cast<string>(value), "">;

class Sets<string column, int value> : SetsUnchecked<column, value> {
  assert !ne(!find(column, "VGPR"), 0), column # " is set with the class VGPRs, not alone";
  assert !or(!ne(value, 0), !lt(!find(column, "Granule"), 0)),
    column # " cannot be set to 0, which is for UnknownLDSBlocks alone";
}

// A Group stands for the features that it lists.
class Group<list<SubtargetFeature> members>
  : SubtargetFeature<"", "", "true", "", members>;

foreach n = [32, 45] in
  def BufferWidth#n : Sets<"BufferResourceNumRecordsWidth", n>;

foreach banks = [16, 64] in
  def LDSBanks#banks : Sets<"LDSBankCount", banks>;

foreach kib = [32, 64, 160, 192, 320] in
  def LDS#kib#"K" : Sets<"AddressableLocalMemorySize", !mul(kib, 1024)>;

// R600 has the units of lds-alloc-granularity-256 without the feature.
def R600LDSAlloc : Sets<"LDSAllocGranule", 256>;
def R600LDSEncoding : Sets<"LDSEncodingGranule", 256>;

// For the pseudo targets, and the GPUs that have no LDS.
def UnknownLDSBlocks : Group<[
  SetsUnchecked<"LDSAllocGranule", 0>, SetsUnchecked<"LDSEncodingGranule", 0>
]>;

// A VGPR file, counted for the narrowest wave that the GPU runs. Where two of
// these meet, the larger number wins, so a GPU can enlarge its generation's file.
// The figures come together, so that whatever wins keeps to these rules too.
class VGPRs<int file, int reach, int block, int unit>
  : Group<[
    SetsUnchecked<"VGPRFileSize", file>, SetsUnchecked<"VGPRReach", reach>,
    SetsUnchecked<"VGPRBlockSize", block>, SetsUnchecked<"VGPRDescriptorUnit", unit>
  ]> {
  assert !and(!le(unit, block), !le(block, reach), !le(reach, file)),
    "the unit, block, reach and file of " # NAME # " must each be at most the next";
  assert !le(reach, !mul(unit, 64)),
    "the six bits of a kernel descriptor cannot count the VGPRs of " # NAME;
}

def UnifiedVGPRs : VGPRs<512, 512, 8, 8>;
def Wave32VGPRs : VGPRs<1024, 256, 8, 8>;
def GFX103VGPRs : VGPRs<1024, 256, 16, 8>;
def LargeVGPRs : VGPRs<1536, 256, 24, 8>;
def WideVGPRs : VGPRs<1024, 1024, 16, 16>;

def AGPRs256 : Sets<"AddressableAGPRs", 256>;
