// Classes that declare the tables which `tblgo gen` writes, and their options.
// No name here is one of LLVM's, so this file can follow any of its targets.

#ifndef TBLGO_TABLES_TD
#define TBLGO_TABLES_TD

include "tblgo/TableOfColumns.td"

// The options of a whole table. Give them in the table's body, or in a
// TableOptions def.
class TableSettings {
  // The fields to keep as columns, if not all. "NAME" is the def's name.
  list<string> Columns;

  // The string field that names a row, or "NAME" for the def's name.
  string NameField = "";

  // The integer field that gives each row's constant its number.
  string ValueField = "";

  // The constants are bits, and their combinations are values too.
  bit Flags = false;

  // Adds the methods Value and Scan, with which a database stores the name.
  bit SQL = false;

  // The import path of the package in which the table is generated. The tables
  // of other packages can then refer to its rows.
  string GoPackage = "";

  // Goes before the Go names of the table, as in DSPKind and DSPNone.
  string Prefix = "";

  // Goes before the constant of each row in place of Prefix. The rest keeps its
  // case, so that the defs o and O can be Opt_o and Opt_O.
  string ConstantPrefix = "";

  // What comments and messages call a row, if not the name of its class.
  string Noun = "";
}

// A table with a row for each def of the named class, and a column for each of
// its fields. In Go the class becomes a type, and each row a constant.
//
//   def ErrnoInfo : TableOf<"Errno"> { let ValueField = "Number"; }
class TableOf<string rowClass> : TableOfColumns<rowClass>, TableSettings;

// A table with LLVM's conventions for processors: features, aliases and
// generics. The fields in the body of its def are more columns, so its options
// go in a TableOptions def.
//
//   def GPUInfo : ProcessorTable<"GPU"> {
//     // Banks of local memory. Features set it.
//     int LDSBankCount = 32;
//   }
class ProcessorTable<string rowClass> : TableOfColumns<rowClass>;

// A struct with the def's name. A cell that holds a record of the named class
// becomes one, with the values of the record's fields.
//
//   def CacheInfo : TableStruct<"Cache">;
class TableStruct<string recordClass>
    : TableOfColumns<recordClass>, TableSettings;

// Options for a table, apart from its def.
//
//   def : TableOptions<DSPInfo> { let Prefix = "DSP"; }
class TableOptions<TableOfColumns table> : TableSettings {
  TableOfColumns Table = table;
}

// The options that any column can have. Use TableColumn or SearchableColumn.
class TableColumnOptions<string column> {
  string Column = column;

  // Every row must give the column a value, and its default does not count.
  bit Required = false;

  // A row may leave the column without a value.
  bit Optional = false;

  // The least number that a cell may hold.
  int Min;

  // The greatest number that a cell may hold.
  int Max;

  // The table, enum or struct that the cells are of. In a column of strings,
  // each is the name of a row. In one of records, "string" keeps their names.
  string TypeOf = "";

  // The column's dags are set expressions, such as (sub (add A, B), C), and each
  // becomes the list of records that it stands for.
  bit Set = false;

  // The name of the column's field and method.
  string GoName = "";

  // A Go type. A type of numbers has its range checked. With another, each cell
  // of a string or code column is a Go expression of that type.
  string GoType = "";

  // The packages that GoType and the cells use, each as "path" or "name path".
  list<string> GoImports = [];
}

// Options for one column of a table or struct.
//
//   def : TableColumn<GPUInfo, "LDSBankCount"> { let Generic = "at most"; }
class TableColumn<TableOfColumns table, string column>
    : TableColumnOptions<column> {
  TableOfColumns Table = table;

  // How the cell of a generic must compare with that of each row in its
  // CoveredGPUs: "equal", "at most" or "at least".
  string Generic = "";

  // "max" takes the greatest value where features disagree. Without it, that
  // is an error.
  string Combine = "";

  // "unique" or "many" gives a function that finds rows by this column.
  string Lookup = "";
}

// TableColumn for a table that is given by its name, as one must be that is
// declared with LLVM's own classes.
//
//   def : SearchableColumn<"Units", "Length"> { let GoType = "time.Duration"; }
class SearchableColumn<string table, string column>
    : TableColumnOptions<column> {
  string Table = table;
}

// The options that any look-up can have. Use TableLookup or TableLookupIn.
class TableLookupOptions<list<string> key> {
  // The columns whose values the function takes.
  list<string> Key = key;

  // Rows may share a key, and the function gives an iterator over them.
  bit Many = false;

  // Text matches whatever the case of its ASCII letters.
  bit IgnoreCase = false;

  // In the last column of the key, the function finds the greatest value that
  // is not above its argument.
  bit Floor = false;
}

// A function with the def's name that finds a row by some of its columns.
//
//   def ErrnoByText : TableLookup<ErrnoInfo, ["Text"]>;
class TableLookup<TableOfColumns table, list<string> key>
    : TableLookupOptions<key> {
  TableOfColumns Table = table;
}

// TableLookup for a table that is given by its name, as one must be that is
// declared with LLVM's own classes.
class TableLookupIn<string table, list<string> key> : TableLookupOptions<key> {
  string Table = table;
}

// A set of features that Go code gets from a function with the def's name.
// The def lists them in a field called Features, and nothing is implied.
//
//   def WaveSizes : TableFeatureSet<GPUInfo> {
//     list<SubtargetFeature> Features = [Wave32, Wave64];
//   }
class TableFeatureSet<ProcessorTable table> {
  ProcessorTable Table = table;

  // Which of the rows that a generic covers must have one of these features,
  // if the generic does: "all" or "any". Once a table has such a set, features
  // in none are not compared.
  string Generic = "";
}

// Options for the whole Go file.
//
//   def : TableFile { let GoBuild = "linux && !386"; }
class TableFile {
  // A build constraint, as it would follow //go:build.
  string GoBuild = "";
}

// Replaces a Go name. The first argument is the name of a def, of a row type or
// of a look-up, the Name of an anonymous def, or a name that tblgo chose.
// "Table.name" limits it to one table or enum.
//
//   def : GoName<"g4+", "G4Enhanced">;
//   def : GoName<"Kind", "Model">;
class GoName<string from, string to> {
  string From = from;
  string To = to;
}

#endif // TBLGO_TABLES_TD
