package diag

// The codes of errors in writing outputs, and in comparing them.
const (
	Template   Code = "template"    // a mistake in a text/template
	SharedFile Code = "shared-file" // one side of a comparison read the other's file
)
