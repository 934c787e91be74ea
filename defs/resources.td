// Sizes of the hardware, as features without a name: each sets a column of the
// table (see table.td), and none can be named on a command line.

class Sets<string column, int value>
  : SubtargetFeature<"", column, !cast<string>(value), "">;

// A Group stands for the features that it lists.
class Group<list<SubtargetFeature> members>
  : SubtargetFeature<"", "", "true", "", members>;

foreach n = [32, 45] in
  def BufferWidth#n : Sets<"BufferResourceNumRecordsWidth", n>;

foreach banks = [16, 64] in
  def LDSBanks#banks : Sets<"LDSBankCount", banks>;

foreach kib = [64, 160, 192, 320] in
  def LDS#kib#"K" : Sets<"AddressableLocalMemorySize", !mul(kib, 1024)>;

// R600 has the units of lds-alloc-granularity-256 without the feature.
def R600LDSAlloc : Sets<"LDSAllocGranule", 256>;
def R600LDSEncoding : Sets<"LDSEncodingGranule", 256>;

// The VGPR file, counted for the narrowest wave that the GPU runs. Where two of
// these meet, the larger number wins, so a GPU can enlarge its generation's file.
foreach n = [512, 1024, 1536] in
  def VGPRFile#n : Sets<"VGPRFileSize", n>;
foreach n = [512, 1024] in
  def VGPRReach#n : Sets<"VGPRReach", n>;
foreach n = [8, 16, 24] in
  def VGPRBlock#n : Sets<"VGPRBlockSize", n>;
foreach n = [8, 16] in
  def VGPRUnit#n : Sets<"VGPRDescriptorUnit", n>;

def UnifiedVGPRs : Group<[VGPRFile512, VGPRReach512, VGPRBlock8, VGPRUnit8]>;
def Wave32VGPRs : Group<[VGPRFile1024, VGPRBlock8, VGPRUnit8]>;
def LargeVGPRs : Group<[VGPRFile1536, VGPRBlock24]>;
def WideVGPRs : Group<[VGPRReach1024, VGPRUnit16]>;

def AGPRs256 : Sets<"AddressableAGPRs", 256>;
