// Classes that declare enums, and tables that are searched by key. They take
// the place of LLVM's llvm/TableGen/SearchableTable.td: include one or the other.

#ifndef TBLGO_SEARCHABLETABLE_TD
#define TBLGO_SEARCHABLETABLE_TD

include "tblgo/TableOfColumns.td"

// A Go type with the def's name, and a constant for each def of a class.
class GenericEnum {
  // The name of that class.
  string FilterClass;

  // The field that names each constant. Without it, the def's name does.
  string NameField;

  // The field that holds each constant's number. Without it, the constants
  // count from 0 in the order of their names.
  string ValueField;

  // The size of the type, as a C++ integer type such as "uint8_t". Without it,
  // the type is that of ValueField, or int.
  string UnderlyingType;
}

// A table with a row for each def of a class.
//
// A column whose cells are members of a GenericEnum says so in the table's
// body, as in `string TypeOf_Color = "Color";`.
class GenericTable : TableOfColumns<""> {
  // The name of that class.
  string FilterClass;

  // A bit field. If it is given, only defs that have the bit set are rows.
  string FilterClassField = ?;

  // The name of the Go struct for a row.
  string CppTypeName = FilterClass;

  // The fields that become columns. "NAME" is the def's name.
  list<string> Fields;

  // The columns by which rows are sorted and looked up.
  list<string> PrimaryKey;

  // The name of the function that looks up the primary key.
  string PrimaryKeyName;

  // Has no effect on the Go code.
  bit PrimaryKeyEarlyOut = false;

  // Makes that function give every row with the key, and not just the first.
  bit PrimaryKeyReturnRange = false;

  // Has no effect on the Go code.
  bit DisallowSparseTable = true;
}

// One more look-up in a table. The function has the def's name.
class SearchIndex {
  GenericTable Table;

  // The columns to search. Strings match whatever their case, but an exact
  // match wins.
  list<string> Key;

  // Has no effect on the Go code.
  bit EarlyOut = false;

  // Makes the function give every row with the key, and not just the first.
  bit ReturnRange = false;
}

// The older way. A class C that derives from this one alone gives the table
// CsList, with all of C's fields as columns, and the enum CValues.
class SearchableTable {
  // Each of these columns gets a look-up, such as LookupCByName.
  list<string> SearchableFields;

  // As NameField of a GenericEnum. With ? there is no enum.
  string EnumNameField = "Name";

  // As ValueField of a GenericEnum.
  string EnumValueField;
}

#endif // TBLGO_SEARCHABLETABLE_TD
