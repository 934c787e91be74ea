// Each «a¦b» is a choice. The property test draws one text, and then edits some choices.
include "tblgo/Processors.td"
include "tblgo/Tables.td"
include "tblgo/SearchableTable.td"

class Vendor<string name, int id> { string Name = name; bits<«8¦16»> ID = id; }
def Acme : Vendor<"«acme¦apex»", «1¦2¦7»>;
def «Bolt¦Nut» : Vendor<"bolt", «2¦3»>;
«¦def Core9 : Vendor<"core", 9>;»
def «Maker¦Brand» : GenericEnum {
  let FilterClass = "Vendor";
  «let NameField = "Name";¦»
  «let ValueField = "ID";¦»
}

class Cache<int kib> { «int KiB = kib; int Ways = 4;¦int Ways = 4; int KiB = kib;¦int KiB = kib;¦bits<16> KiB = kib; int Ways = 8;¦int KiB = kib; int Ways = 4; list<int> Sets = [];» }
def «CacheInfo¦Level» : TableStruct<"Cache">;
class Tag<string name> { string Name = name; }

def Wide : SubtargetFeature<"«wide¦broad»", "Width", "«64¦32»", "«Wide¦Very wide»">;
def «Fast¦Quick» : SubtargetFeature<"fast", implies = [«Wide¦»]>;
def Tiny : SubtargetFeature<"«tiny¦»", implies = [«¦Wide»]>;
def Base : SubtargetFeature<"base", implies = [«Tiny¦»]>;
«¦def Spare : SubtargetFeature<"spare">;»

class Chip<string name, list<SubtargetFeature> features, int year> : Processor<name, features> {
  «int Year = year; Vendor By = Acme;¦Vendor By = Acme; int Year = year;¦bits<16> Year = year; Vendor By = Acme;»
  Cache L1 = Cache<«32¦48»>;
  list<Tag> Tags = [«Tag<"a, b">¦Tag<"a">, Tag<"b">¦»];
  «string Note = "x";¦string Note = "y";¦string Note;¦code Note = [{x}];¦»
  string Ratio = "«1.5¦1.50¦2»";
  code Escape = [{ template.«HTMLEscapeString¦JSEscapeString» }];
  code Page = [{ nil }];
  «¦list<SubtargetFeature> TuneFeatures = [];¦list<SubtargetFeature> TuneFeatures = [Base];»
}
def «One¦Two¦Uno» : Chip<"one", [«Wide¦Base¦»], «2001¦2002»>;
def «Two¦One¦¦Dos» : Chip<"«two¦deux»", [Wide], 2005> { «¦let L1 = Cache<64>;» }
«¦def Three : Chip<"three", [], 2010>;»
«¦def : ProcessorAlias<"first", "one">;¦def : ProcessorAlias<"first", "one">; def : ProcessorAlias<"1st", "one">;¦def : ProcessorAlias<"1st", "one">; def : ProcessorAlias<"first", "one">;»

def Chips : ProcessorTable<"Chip"> { int Width = «16¦8¦?»; }
def : TableOptions<Chips> { «¦let Prefix = "C";¦let ConstantPrefix = "K_";¦let Noun = "part";¦let NameField = "NAME";¦let Columns = ["Year", "Ratio", "Escape", "Page"];» }
def : TableColumn<Chips, "Year"> { «¦let Lookup = "unique";¦let Lookup = "many";» «¦let GoName = "Born";» «¦let GoType = "int32";¦let Optional = true;» }
def : TableColumn<Chips, "Ratio"> { «¦let GoType = "float64";¦let GoType = "float32";» }
def : TableColumn<Chips, "Escape"> { let GoType = "func(string) string"; let GoImports = ["«text¦html»/template"]; }
def : TableColumn<Chips, "Page"> { let GoType = "*page.Template"; let GoImports = ["page «text¦html»/template"]; }
«¦def Set : TableFeatureSet<Chips> { list<SubtargetFeature> Features = [Wide]; }¦def Set : TableFeatureSet<Chips> { list<SubtargetFeature> Features = [Base]; }»

class Port<string name, int number> { string Name = name; bits<16> Number = number; int Rank = «0¦!sub(0, number)»; Vendor By = Acme; }
def : Port<"«http¦HTTP¦web»", «80¦81»>;
def «¦Named» : Port<"«http¦https»", «80¦443»>;
«¦def : Port<"ssh", 22>;¦def : Port<"http", 80>;»
def «Ports¦Doors» : GenericTable {
  let FilterClass = "Port";
  let Fields = [«"Name", "Number"¦"Number", "Name"¦"Rank", "Name", "Number"¦"Name", "Number", "By"»];
  «¦let CppTypeName = "Entry";»
  «let PrimaryKey = ["Number"];¦let PrimaryKey = ["Name"];¦let PrimaryKey = ["Number", "Name"];»
  let PrimaryKeyName = "«find¦seek»";
  «¦let PrimaryKeyReturnRange = true;»
}

«¦def : GoName<"Kind", "Model">;¦def : GoName<"Parse", "Read">;¦def : GoName<"Wide", "Big">;¦def : GoName<"Wide", "FeatureBase">; def : GoName<"Base", "FeatureWide">;»
«¦def : TableFile { let GoBuild = "linux"; }¦def : TableFile { let GoBuild = "!linux"; }»
