// Classes that describe processors and their features, for files that do not
// include LLVM's Target.td. A ProcessorTable reads either set of classes.

#ifndef TBLGO_PROCESSORS_TD
#define TBLGO_PROCESSORS_TD

// Something that a processor has or lacks. A feature can also set one column
// of a table, for every processor that has it.
class SubtargetFeature<string name, string fieldName = "", string value = "",
                       string desc = "", list<SubtargetFeature> implies = []> {
  // What ParseFeature accepts. A feature without a name cannot be parsed.
  string Name = name;

  // The column that the feature sets. It sets none if no column has this name.
  string FieldName = fieldName;

  // What the column is set to, as text: "32", "0x20", "true" or "wide".
  string Value = value;

  // One line for people to read.
  string Desc = desc;

  // The features that come with this one. So does whatever they imply.
  list<SubtargetFeature> Implies = implies;
}

// A row of a ProcessorTable. Derive a class from this one to add columns.
class Processor<string name, list<SubtargetFeature> features = []> {
  // What Parse accepts and String returns.
  string Name = name;

  // The features that the processor has, apart from those that they imply.
  list<SubtargetFeature> Features = features;
}

// Another name for a processor.
class ProcessorAlias<string name, string target> {
  // The other name, which Parse accepts as well.
  string Name = name;

  // The Name of a processor. It may not be another alias.
  string Alias = target;
}

#endif // TBLGO_PROCESSORS_TD
