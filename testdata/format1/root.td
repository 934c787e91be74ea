include "tblgo/Processors.td"
include "tblgo/SearchableTable.td"
include "tblgo/Tables.td"

include "gpus.td"

def GPUInfo : ProcessorTable<"GPU"> {
  // Bits in a buffer resource's num_records field.
  int RecordsWidth = ?;
}
def : TableColumn<GPUInfo, "Waves"> {
  let Generic = "at most";
  let Lookup = "many";
}
def Arithmetic : TableFeatureSet<GPUInfo> {
  list<SubtargetFeature> Features = [DPP, FMA];
}
def : GoName<"Kind", "GPU">;

class Access;
def ReadOnly : Access;
def ReadWrite : Access;
def AccessMode : GenericEnum { let FilterClass = "Access"; }

class Register<string name, bits<12> encoding, Access access> {
  string Name = name;
  bits<12> Encoding = encoding;
  Access Mode = access;
}
def Status : Register<"status", 0x300, ReadWrite>;
def Cycle : Register<"cycle", 0xc00, ReadOnly>;

def Registers : GenericTable {
  let FilterClass = "Register";
  let Fields = ["Name", "Encoding", "Mode"];
  string TypeOf_Mode = "AccessMode";
  let PrimaryKey = ["Encoding"];
  let PrimaryKeyName = "lookupRegisterByEncoding";
}
