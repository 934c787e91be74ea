// The class that the other tblgo/ files share. They include it themselves.

#ifndef TBLGO_TABLEOFCOLUMNS_TD
#define TBLGO_TABLEOFCOLUMNS_TD

// Any table or struct. TableOptions, TableColumn and TableLookup take one.
class TableOfColumns<string rowClass> {
  // The name of the class. The underscore keeps it apart from the columns.
  string _RowClass = rowClass;
}

#endif // TBLGO_TABLEOFCOLUMNS_TD
