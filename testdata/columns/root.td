include "tblgo/SearchableTable.td"
include "tblgo/Tables.td"

include "cores.td"

def Maker : GenericEnum { let FilterClass = "Vendor"; }
def CacheInfo : TableStruct<"Cache">;

def CoreInfo : ProcessorTable<"Core">;
def : TableOptions<CoreInfo> { let Prefix = "Core"; }
def : TableColumn<CoreInfo, "Year"> {
  let Required = true;
  let Min = 1970;
  let GoType = "uint16";
}

def ChipInfo : ProcessorTable<"Chip">;
