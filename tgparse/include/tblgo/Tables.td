// Classes that declare the tables which `tblgo gen` writes, and their options.
// No name here is one of LLVM's, so this file can follow any of its targets.

#ifndef TBLGO_TABLES_TD
#define TBLGO_TABLES_TD

// A table with one row for each def of the named class. Its columns are the
// fields of that class, but not those of Processor, and then the fields in the
// body of the table's def. A column declared without a value is optional.
//
//   def GPUInfo : ProcessorTable<"GPU"> {
//     // Banks of local memory. Features set it.
//     int LDSBankCount = 32;
//   }
class ProcessorTable<string rowClass> {
  // The name of the class. The underscore keeps it apart from the columns.
  string _RowClass = rowClass;
}

// Options for a whole ProcessorTable.
//
//   def : TableOptions<DSPInfo> { let Prefix = "DSP"; }
class TableOptions<ProcessorTable table> {
  ProcessorTable Table = table;

  // Goes before each Go name of the table, as in DSPKind and DSPParse, so that
  // several tables can share a package.
  string Prefix = "";
}

// How a column appears in Go. Use TableColumn or SearchableColumn.
class TableColumnInGo<string column> {
  string Column = column;

  // The name of the column's field and method.
  string GoName = "";

  // A Go type. It makes each cell of a string or code column a Go expression of
  // that type, where the cell would otherwise be a Go string.
  string GoType = "";

  // The packages that GoType and the cells use, each as "path" or "name path".
  list<string> GoImports = [];
}

// Options for one column of a ProcessorTable.
//
//   def : TableColumn<GPUInfo, "LDSBankCount"> { let Generic = "at most"; }
class TableColumn<ProcessorTable table, string column>
    : TableColumnInGo<column> {
  ProcessorTable Table = table;

  // How the cell of a generic must compare with that of each processor in its
  // CoveredGPUs: "equal", "at most" or "at least".
  string Generic = "";

  // "max" takes the greatest value where features disagree. Without it, that
  // is an error.
  string Combine = "";

  // "unique" or "many" gives a function that finds processors by this column.
  string Lookup = "";
}

// Options for one column of a GenericTable, or of a class that derives from
// SearchableTable. The table is given by its name.
//
//   def : SearchableColumn<"Units", "Length"> {
//     let GoType = "time.Duration";
//     let GoImports = ["time"];
//   }
class SearchableColumn<string table, string column> : TableColumnInGo<column> {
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
