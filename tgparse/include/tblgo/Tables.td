// Classes that declare the tables which `tblgo gen` writes, and their options.
// No name here is one of LLVM's, so this file can follow any of its targets.

#ifndef TBLGO_TABLES_TD
#define TBLGO_TABLES_TD

// What a TableColumn can give options to.
class TableOfColumns<string rowClass> {
  // The name of the class. The underscore keeps it apart from the columns.
  string _RowClass = rowClass;
}

// A table with one row for each def of the named class. Its columns are the
// fields of that class, but not those of Processor, and then the fields in the
// body of the table's def. A column declared without a value is optional.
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
class TableStruct<string recordClass> : TableOfColumns<recordClass> {
  // The fields to keep, if not all. "NAME" is the def's name.
  list<string> Columns;
}

// Options for a whole table.
//
//   def : TableOptions<DSPInfo> { let Prefix = "DSP"; }
class TableOptions<TableOfColumns table> {
  TableOfColumns Table = table;

  // Goes before each Go name of the table, as in DSPKind and DSPParse, so that
  // several tables can share a package.
  string Prefix = "";

  // Goes before the constant of each row in place of Prefix. The rest keeps its
  // case, so that the defs o and O can be Opt_o and Opt_O.
  string ConstantPrefix = "";

  // The fields to keep as columns, if not all. "NAME" is the def's name.
  list<string> Columns;

  // The string field that names a row, or "NAME" for the def's name.
  string NameField = "";

  // What comments and messages call a row, if not the name of its class.
  string Noun = "";
}

// The options that any column can have. Use TableColumn or SearchableColumn.
class TableColumnOptions<string column> {
  string Column = column;

  // Every row must give the column a value, and its default does not count.
  bit Required = false;

  // A row may leave the column without a value.
  bit Optional = false;

  // The least and the greatest number that a cell may hold.
  int Min;
  int Max;

  // For a column of records: the table, enum or struct that its cells are of,
  // or "string" for the names of the defs.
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

// Options for one column of a GenericTable, or of a class that derives from
// SearchableTable. The table is given by its name.
//
//   def : SearchableColumn<"Units", "Length"> { let GoType = "time.Duration"; }
class SearchableColumn<string table, string column>
    : TableColumnOptions<column> {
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
