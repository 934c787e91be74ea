// The Go table. Its columns are the fields of GPU (gpu.td) and those below,
// which features set.

def GPUInfo : ProcessorTable<"GPU"> {
  // Bits in the num_records field of a buffer resource.
  int BufferResourceNumRecordsWidth = ?;

  // Banks of LDS, the local memory that a work-group shares.
  int LDSBankCount = 32;
  // Most bytes of LDS that one work-group can address.
  int AddressableLocalMemorySize = 32768;
  // LDS is handed out in blocks of this many bytes; 0 if that is not known.
  int LDSAllocGranule = 0;
  // The hardware's registers count LDS in blocks of this many bytes; 0 if that is not known.
  int LDSEncodingGranule = 0;

  // VGPRs in one SIMD, for the narrowest wave. TotalVGPRs takes the wave size.
  int VGPRFileSize = 256;
  // Most VGPRs for one wave of the narrowest size. AddressableVGPRs takes the wave size.
  int VGPRReach = 256;
  // VGPRs in one allocated block, for the narrowest wave. VGPRGranule takes the wave size.
  int VGPRBlockSize = 4;
  // VGPRs in one unit of a kernel descriptor, for the narrowest wave.
  // VGPREncodingGranule takes the wave size.
  int VGPRDescriptorUnit = 4;
  // Most accumulator registers that a kernel can use.
  int AddressableAGPRs = 0;
}

// The figures that a column can hold. Those that depend on another are in gpu.td
// and resources.td. LLVM keeps most of the small ones in a byte.
class Figure<string column, int least, int most, string generic = "">
  : TableColumn<GPUInfo, column> {
  let Min = least;
  let Max = most;
  // Generic code has to fit every GPU that the generic covers.
  let Generic = generic;
}

def : Figure<"ELFMach", 1, 0xff> { let Lookup = "unique"; }
def : Figure<"ASICRevision", 0, 15>;
def : Figure<"GenericVersion", 0, 0xff>;
def : Figure<"MinGenericVersion", 1, 0xff>;

def : Figure<"MaxWavesPerEU", 1, 0xff, "at most">;
def : Figure<"FullSIMDs", 1, 0xff, "equal">;
def : Figure<"HalfSIMDs", 1, 0xff, "equal">;
def : Figure<"BarriersPerCU", 1, 0xff>;
def : Figure<"BufferResourceNumRecordsWidth", 1, 64, "equal">;

// An instruction has seven bits for the number of an SGPR.
def : Figure<"MaxSGPRs", 1, 128>;
def : TableColumn<GPUInfo, "SGPRGranule"> { let Min = 1; }
def : TableColumn<GPUInfo, "AddressableSGPRs"> { let Generic = "at most"; }
def : TableColumn<GPUInfo, "DefaultWaveSize"> { let Generic = "equal"; }

// Every GPU has to say what its LDS is. No block is larger than the smallest LDS.
defvar LeastLDS = 32768;
def : Figure<"LDSBankCount", 1, 0xff, "at most">;
let Required = true in {
  def : Figure<"AddressableLocalMemorySize", LeastLDS, 0x7fffffff, "at most">;
  def : Figure<"LDSAllocGranule", 0, LeastLDS>;
  def : Figure<"LDSEncodingGranule", 0, LeastLDS>;
}

// A GPU can enlarge the VGPR file of its generation.
foreach column = ["VGPRFileSize", "VGPRReach", "VGPRBlockSize", "VGPRDescriptorUnit"] in
  def : Figure<column, 1, 0xffff, "at most"> { let Combine = "max"; }
def : Figure<"AddressableAGPRs", 0, 256, "at most">;

def : TableColumn<GPUInfo, "SubArchName"> { let Lookup = "unique"; }
def : TableColumn<GPUInfo, "SharedSubArchName"> { let Lookup = "many"; }

// Traits are the features that state a fact about the hardware. They are never
// among a GPU's default target features.
def Traits : TableFeatureSet<GPUInfo> {
  list<SubtargetFeature> Features = !instances<Trait>();
}
