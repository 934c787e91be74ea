package export

import (
	"bytes"
	"io"
	"maps"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"text/template"
	"text/template/parse"

	"github.com/tblgo/tblgo/internal/spell"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// templateName is what text/template calls the file in its errors.
const templateName = "file"

// Template runs the text/template in file over the data that JSON writes. A
// missing key is a mistake, and so is printing null. The error is a [diag.List].
func (d *Document) Template(file *diag.File) ([]byte, error) {
	data := &dataBuilder{}
	send(data, reflect.ValueOf(d))
	t, err := template.New(templateName).Option("missingkey=error").Funcs(templateFuncs(data.result)).Parse(file.Text)
	var out limitedBuffer
	if err == nil {
		err = t.Execute(&out, data.result)
	}
	// Checking each action doubles the time, so that waits until the output has what text/template writes for null.
	if err == nil && (bytes.Contains(out.Bytes(), []byte("<no value>")) || bytes.Contains(out.Bytes(), []byte("<nil>"))) {
		for _, defined := range t.Templates() {
			refuseNull(defined.Root)
		}
		err = t.Execute(io.Discard, data.result)
	}
	if err != nil {
		return nil, diag.List{locate(err, file, data.result)}
	}
	return out.Bytes(), nil
}

type limitedBuffer struct{ bytes.Buffer }

func (b *limitedBuffer) Write(p []byte) (int, error) {
	if b.Len()+len(p) > MaxOutput {
		return 0, errTooLarge
	}
	return b.Buffer.Write(p)
}

// refuseNull pipes each action that prints through our print, for which null is an error.
func refuseNull(list *parse.ListNode) {
	if list == nil {
		return
	}
	for _, node := range list.Nodes {
		var branch parse.BranchNode
		switch n := node.(type) {
		case *parse.IfNode:
			branch = n.BranchNode
		case *parse.RangeNode:
			branch = n.BranchNode
		case *parse.WithNode:
			branch = n.BranchNode
		case *parse.ActionNode:
			if len(n.Pipe.Decl) == 0 {
				call := &parse.CommandNode{NodeType: parse.NodeCommand, Pos: n.Pos, Args: []parse.Node{parse.NewIdentifier("print").SetPos(n.Pos)}}
				n.Pipe.Cmds = append(n.Pipe.Cmds, call)
			}
		}
		refuseNull(branch.List)
		refuseNull(branch.ElseList)
	}
}

// locate turns an error of text/template, which has its place only as text, into a diagnostic.
func locate(err error, file *diag.File, data any) diag.Diagnostic {
	form := regexp.MustCompile(`(?s)\Atemplate: ` + templateName + `:(\d+):(?:(\d+):)? (?:executing ".*?" at <.*?>: )?(?:error calling (?:print: )?)?(.*)`)
	parts := form.FindStringSubmatch(err.Error())
	if parts == nil {
		return diag.Errorf(file.Span(0, 0), diag.Template, "%v", err)
	}
	line, _ := strconv.Atoi(parts[1])
	span, message := file.Line(line), strings.ReplaceAll(parts[3], " at "+templateName+":", " at line ")
	if column, err := strconv.Atoi(parts[2]); err == nil {
		span.Start = min(span.Start+int32(column), span.End)
		span.End = span.Start
	}
	quoted, isMissing := strings.CutPrefix(message, "map has no entry for key ")
	if !isMissing {
		return diag.Errorf(span, diag.Template, "%s", message)
	}
	key := strings.Trim(quoted, `"`)
	// The place is somewhere in a chain such as $row.Cells.Waves.
	if at := strings.Index(file.Text[span.Start:file.Line(line).End], "."+key); at >= 0 {
		span = file.Span(span.Start+int32(at+1), span.Start+int32(at+1+len(key)))
	}
	d := diag.Errorf(span, diag.Template, "there is no key '%s' here", key)
	keys := map[string]bool{}
	if addKeys(keys, data); keys[key] {
		return d.WithNote(diag.Span{}, "other objects have that key, such as a row's .Cells; --format json shows the data")
	}
	return d.WithSuggestion(spell.Nearest(key, maps.Keys(keys)))
}

func addKeys(keys map[string]bool, v any) {
	switch v := v.(type) {
	case []any:
		for _, element := range v {
			addKeys(keys, element)
		}
	case object:
		for key, entry := range v {
			keys[key] = true
			addKeys(keys, entry)
		}
	}
}
