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

foreach column = ["ELFMach", "SubArchName"] in
  def : TableColumn<GPUInfo, column> { let Lookup = "unique"; }
def : TableColumn<GPUInfo, "SharedSubArchName"> { let Lookup = "many"; }

// Generic code has to fit every GPU that the generic covers.
foreach column = [
  "MaxWavesPerEU", "LDSBankCount", "AddressableLocalMemorySize", "AddressableSGPRs",
  "AddressableAGPRs"
] in
  def : TableColumn<GPUInfo, column> { let Generic = "at most"; }
foreach column = ["BufferResourceNumRecordsWidth", "DefaultWaveSize", "FullSIMDs", "HalfSIMDs"] in
  def : TableColumn<GPUInfo, column> { let Generic = "equal"; }

// A GPU can enlarge the VGPR file of its generation.
foreach column = ["VGPRFileSize", "VGPRReach", "VGPRBlockSize", "VGPRDescriptorUnit"] in
  def : TableColumn<GPUInfo, column> {
    let Combine = "max";
    let Generic = "at most";
  }

// Traits are the features that state a fact about the hardware. They are never
// among a GPU's default target features.
def Traits : TableFeatureSet<GPUInfo> {
  list<SubtargetFeature> Features = !instances<Trait>();
}
