package lsp

import "encoding/json"

// The parts of the Language Server Protocol 3.17 that the server uses.

// A position counts lines and UTF-16 code units, both from 0.
type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type textRange struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type location struct {
	URI   string    `json:"uri"`
	Range textRange `json:"range"`
}

type resource struct {
	URI string `json:"uri"`
}

type initializeParams struct {
	ProcessID        int             `json:"processId"`
	RootPath         string          `json:"rootPath"`
	RootURI          string          `json:"rootUri"`
	WorkspaceFolders []resource      `json:"workspaceFolders"`
	Options          json.RawMessage `json:"initializationOptions"`
	Capabilities     client          `json:"capabilities"`
}

const watchRegistration = `{"registrations": [{
	"id": "files",
	"method": "workspace/didChangeWatchedFiles",
	"registerOptions": {"watchers": [{"globPattern": "**/*.td"}, {"globPattern": "**/*.go"},
		{"globPattern": "**/` + compileCommandsName + `"}]}
}]}`

type configurationParams struct {
	Settings json.RawMessage `json:"settings"`
}

type foldersParams struct {
	Event struct {
		Added   []resource `json:"added"`
		Removed []resource `json:"removed"`
	} `json:"event"`
}

type messageParams struct {
	Type    int    `json:"type"` // 1 is an error, 2 a warning
	Message string `json:"message"`
}

// documentParams holds what any notification about one document can say.
type documentParams struct {
	Document struct {
		URI     string `json:"uri"`
		Version int    `json:"version"`
		Text    string `json:"text"`
	} `json:"textDocument"`
	Changes []contentChange `json:"contentChanges"`
}

// queryParams holds what any query can say.
type queryParams struct {
	Document resource  `json:"textDocument"`
	Query    string    `json:"query"`
	NewName  string    `json:"newName"`
	Position position  `json:"position"`
	Range    textRange `json:"range"`
	Context  struct {
		IncludeDeclaration bool     `json:"includeDeclaration"`
		Only               []string `json:"only"`
	} `json:"context"`
}

type contentChange struct {
	Range *textRange `json:"range"` // nil for the whole text
	Text  string     `json:"text"`
}

type publishParams struct {
	URI         string       `json:"uri"`
	Version     *int         `json:"version,omitempty"`
	Diagnostics []diagnostic `json:"diagnostics"`
}

type diagnostic struct {
	Range    textRange     `json:"range"`
	Severity int           `json:"severity"` // 1 is an error, 2 a warning, 3 information
	Code     string        `json:"code,omitempty"`
	Source   string        `json:"source"`
	Message  string        `json:"message"`
	Related  []relatedInfo `json:"relatedInformation,omitempty"`
}

type relatedInfo struct {
	Location location `json:"location"`
	Message  string   `json:"message"`
}

type markup struct {
	Kind  string `json:"kind"`
	Value string `json:"value"`
}

type hoverResult struct {
	Contents markup    `json:"contents"`
	Range    textRange `json:"range"`
}

type textEdit struct {
	Range   textRange `json:"range"`
	NewText string    `json:"newText"`
}

type codeAction struct {
	Title       string        `json:"title"`
	Kind        string        `json:"kind"`
	Diagnostics []diagnostic  `json:"diagnostics"`
	IsPreferred bool          `json:"isPreferred,omitempty"`
	Edit        workspaceEdit `json:"edit"`
}

// A command stands in for a codeAction, in an editor that has none.
type command struct {
	Title     string          `json:"title"`
	Command   string          `json:"command"`
	Arguments []workspaceEdit `json:"arguments"`
}

type applyEditParams struct {
	Edit workspaceEdit `json:"edit"`
}

// A workspaceEdit has one of its fields, as the editor wants.
type workspaceEdit struct {
	Changes         map[string][]textEdit `json:"changes,omitempty"`
	DocumentChanges []documentEdit        `json:"documentChanges,omitempty"`
}

type documentEdit struct {
	Document versionedResource `json:"textDocument"`
	Edits    []textEdit        `json:"edits"`
}

type versionedResource struct {
	URI     string `json:"uri"`
	Version *int   `json:"version"` // nil for the file on the disk
}

type completionList struct {
	IsIncomplete bool             `json:"isIncomplete"`
	Items        []completionItem `json:"items"`
}

type completionItem struct {
	Label         string    `json:"label"`
	Kind          int       `json:"kind"`
	Detail        string    `json:"detail,omitempty"`
	Documentation string    `json:"documentation,omitempty"`
	SortText      string    `json:"sortText"`
	Edit          *textEdit `json:"textEdit,omitempty"`
}

// The kinds of completionItem.
const (
	itemFunction = 3
	itemField    = 5
	itemVariable = 6
	itemClass    = 7
	itemModule   = 9
	itemKeyword  = 14
	itemConstant = 21
)

type documentSymbol struct {
	Name           string           `json:"name"`
	Detail         string           `json:"detail,omitempty"`
	Kind           int              `json:"kind"`
	Range          textRange        `json:"range"`
	SelectionRange textRange        `json:"selectionRange"`
	Children       []documentSymbol `json:"children,omitempty"`
}

// A flatSymbol is a symbol without children.
type flatSymbol struct {
	Name      string   `json:"name"`
	Kind      int      `json:"kind"`
	Location  location `json:"location"`
	Container string   `json:"containerName,omitempty"`
}

// The kinds of symbol.
const (
	symbolModule   = 2
	symbolClass    = 5
	symbolField    = 8
	symbolVariable = 13
	symbolConstant = 14
	symbolArray    = 18
	symbolType     = 26
)
