// What a product is: a chip, or a board or integrated GPU that is sold with one.
// products.td lists them, and leaves out whatever these sources do not settle.

// Where a fact about a product came from. docs/defs.md gives the versions.
class Source;
// The table of device IDs in ROCm's libhsakmt, which the runtime believes over the driver.
def Libhsakmt : Source;
// amdgpu.ids of libdrm: the names of boards, by device ID and revision.
def Libdrm : Source;
// pci.ids of the PCI ID Repository: the names of chips, by device ID.
def PCIIDRepository : Source;
// The GPU hardware specifications in ROCm's manual.
def ROCmManual : Source;
// The list of targets in TheRock, ROCm's build system.
def TheRock : Source;
// The driver's topology on a machine with the product, as recorded in ROCm's k8s-device-plugin.
def KFDTopology : Source;
// AMD's table of boards in GPUOpen's device_info: their names, IDs and GPUs.
def DeviceInfo : Source;

// A PCI device of AMD, whose vendor ID is 0x1002.
class ID<int device, list<int> revisions = []> {
  // The device ID.
  int Device = device;
  // The revisions that tell a board from others with its device ID. None are given if they are not known.
  list<int> Revisions = revisions;
}

class Product<string name, list<ID> ids, list<Source> sources> {
  string Name = name;
  // Whether it is a chip, such as Navi 31, and not a board.
  bit IsChip = false;
  // Whether it shares a package and its memory with the CPU.
  bit IsIntegrated = false;
  // The board whose name this one is sold under, though it has another GPU.
  Product SoldAs = ?;
  // How it shows on the PCI bus.
  list<ID> PCIIDs = ids;
  // Where the names and the PCI IDs came from.
  list<Source> Sources = sources;

  // The processor that code for the product is compiled for.
  GPU GPU = ?;
  // What says so: of this product, or of another with the same chip.
  Source GPUSource = ?;

  assert !and(!eq(GPU.Arch, "amdgcn"), !not(GPU.IsPseudoTarget), !empty(GPU.CoveredGPUs)),
    name # " must have a real GPU, which " # GPU.Name # " is not";
}

class Chip<string name, list<int> devices, list<Source> sources>
  : Product<name, !foreach(device, devices, ID<device>), sources> {
  let IsChip = true;
}

class Board<string name, list<ID> ids, list<Source> sources = [Libdrm]>
  : Product<name, ids, sources>;

def ProductInfo : ProcessorTable<"Product">;
def : TableOptions<ProductInfo> { let Prefix = "Product"; }
def : GoName<"ProductKind", "Product">;
def : GoName<"ProductKinds", "Products">;
def : GoName<"ProductParse", "ParseProduct">;
foreach column = ["GPU", "GPUSource"] in
  def : TableColumn<ProductInfo, column> { let Required = true; }

def PCIID : TableStruct<"ID">;
def : TableColumn<PCIID, "Device"> { let GoType = "uint16"; }
def : TableColumn<PCIID, "Revisions"> {
  let Min = 0;
  let Max = 0xff;
}

def ProductSource : GenericEnum { let FilterClass = "Source"; }
