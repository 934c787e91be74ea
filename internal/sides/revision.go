package sides

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/internal/paths"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// A Revision gives the files of a git repository as they were in one commit, and
// those of a submodule as they were in the commit that it recorded. Files that are
// none of the repository's, since they lie outside it or git ignores them, come from the disk.
type Revision struct {
	ctx  context.Context
	top  string // of the work tree; a real path
	tree string // the ID of the commit's tree

	git     *exec.Cmd // cat-file, which answers one question at a time
	ask     io.WriteCloser
	answers *bufio.Reader
	stderr  strings.Builder

	links     int // that are being followed
	realPaths map[string]string
	nested    map[string]*Revision // by top; nil for a repository that is not a submodule of this commit
	ignored   map[string]bool      // files and directories, as git names them; nil until needed
}

// OpenRevision opens rev of the repository that holds file. The caller closes it.
func OpenRevision(ctx context.Context, rev, file string) (*Revision, error) {
	top := paths.Repository(filepath.Dir(paths.Real(file)))
	if top == "" {
		return nil, fmt.Errorf("%s is not in a git repository", file)
	}
	return openRevision(ctx, rev, top)
}

func openRevision(ctx context.Context, rev, top string) (*Revision, error) {
	r := &Revision{ctx: ctx, top: top, realPaths: map[string]string{}, nested: map[string]*Revision{}}
	r.git = r.command("cat-file", "--batch", "--follow-symlinks")
	r.git.Stderr = &r.stderr
	r.ask, _ = r.git.StdinPipe() // Start has the error too
	answers, _ := r.git.StdoutPipe()
	r.answers = bufio.NewReader(answers)
	if err := r.git.Start(); err != nil {
		return nil, fmt.Errorf("cannot run git: %w", err)
	}
	commit, err := r.object(rev + "^{commit}")
	if err == nil && commit.kind != "commit" {
		err = fmt.Errorf("the repository %s has no commit '%s'; in a shallow clone, fetch it first", top, rev)
	}
	if err != nil {
		r.Close()
		return nil, err
	}
	r.tree, _, _ = strings.Cut(strings.TrimPrefix(commit.content, "tree "), "\n")
	return r, nil
}

// Close ends the git processes.
func (r *Revision) Close() {
	for _, sub := range r.nested {
		if sub != nil {
			sub.Close()
		}
	}
	_ = r.ask.Close()
	_, _ = io.Copy(io.Discard, r.answers)
	_ = r.git.Wait() // a failure was reported by the question that met it
}

func (r *Revision) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(r.ctx, "git", args...)
	cmd.Dir = r.top
	// In a hook, these name the hook's repository, which need not be this one.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
	})
	return cmd
}

// An object is what git says about a name.
type object struct {
	kind    string // "blob", "tree", "commit", "symlink" for a link that leaves the tree, or another word for none
	content string
}

func (r *Revision) object(name string) (object, error) {
	if strings.ContainsAny(name, "\r\n") {
		return object{}, fmt.Errorf("git cannot be asked for %q", name)
	}
	_, _ = io.WriteString(r.ask, name+"\n") // if git has ended, so has its output
	header, err := r.answers.ReadString('\n')
	if err != nil {
		_ = r.git.Wait() // for the rest of stderr
		return object{}, fmt.Errorf("git failed: %s", strings.TrimSpace(r.stderr.String()))
	}
	words := strings.Fields(header) // "ID blob SIZE", "symlink SIZE" or "NAME missing"
	size, err := strconv.ParseInt(words[len(words)-1], 10, 64)
	if err != nil {
		return object{kind: words[len(words)-1]}, nil
	}
	body := io.LimitReader(r.answers, size)
	content, err := syntax.Read(name, body)
	_, _ = io.Copy(io.Discard, io.MultiReader(body, io.LimitReader(r.answers, 1))) // what is past the limit, and a line end
	return object{words[len(words)-2], content}, err
}

// ErrUnversioned says that a file is none of the repository's.
var ErrUnversioned = errors.New("git does not keep this file")

// ReadFile returns the text that the file had.
func (r *Revision) ReadFile(name string) (string, error) {
	text, err := r.ReadVersioned(name)
	if errors.Is(err, ErrUnversioned) {
		return syntax.ReadFile(name)
	}
	return text, err
}

// ReadVersioned is ReadFile with the error ErrUnversioned for a file that would come from the disk.
func (r *Revision) ReadVersioned(name string) (string, error) {
	inside, ok := r.locate(paths.Abs(name))
	if !ok {
		return "", ErrUnversioned
	}
	switch found, err := r.object(r.tree + ":" + inside); {
	case err != nil, found.kind == "blob":
		return found.content, err
	case found.kind == "symlink" && filepath.IsAbs(found.content):
		return r.follow(found.content)
	case found.kind == "symlink":
		return r.follow(filepath.Join(r.top, found.content))
	}
	// A link may lead to what the commit itself does not hold.
	target := paths.Real(name)
	if top := r.nestedAround(target); top != "" {
		return r.readNested(top, target)
	}
	if _, err := os.Stat(target); err == nil {
		if ignored, err := r.ignores(target); err != nil || ignored {
			return "", cmp.Or(err, ErrUnversioned)
		}
	}
	return "", &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

// follow reads the target of a link that left the tree, and perhaps comes back to it.
func (r *Revision) follow(target string) (string, error) {
	const most = 40
	if r.links++; r.links > most {
		return "", fmt.Errorf("the link to %s leads back to itself", target)
	}
	defer func() { r.links-- }()
	return r.ReadFile(target)
}

// locate returns git's name for an absolute path. Links are followed only until
// the path enters the work tree: from there on, the commit's own links count.
func (r *Revision) locate(name string) (string, bool) {
	dir, base := filepath.Split(strings.TrimRight(name, string(filepath.Separator)))
	if base == "" {
		return "", false
	}
	if inside, ok := r.locate(dir); ok && filepath.IsLocal(path.Join(inside, base)) {
		return path.Join(inside, base), true
	}
	if _, known := r.realPaths[name]; !known {
		r.realPaths[name] = paths.Real(name)
	}
	inside, ok := paths.Below(r.top, r.realPaths[name])
	return filepath.ToSlash(inside), ok
}

// nestedAround returns the top of the outermost repository inside this one that holds a real path, or "".
func (r *Revision) nestedAround(file string) (outermost string) {
	for {
		file = paths.Repository(filepath.Dir(file))
		if _, inside := paths.Below(r.top, file); !inside || file == r.top {
			return outermost
		}
		outermost = file
	}
}

func (r *Revision) readNested(top, file string) (string, error) {
	sub, known := r.nested[top]
	if !known {
		inside, _ := r.locate(top)
		if commit, err := r.command("rev-parse", "--verify", "--quiet", r.tree+":"+inside).Output(); err == nil {
			if sub, err = openRevision(r.ctx, strings.TrimSpace(string(commit)), top); err != nil {
				return "", err
			}
		}
		r.nested[top] = sub
	}
	if sub == nil {
		return "", ErrUnversioned
	}
	return sub.ReadVersioned(file)
}

// ignores reports whether git ignores the file at a real path.
func (r *Revision) ignores(file string) (bool, error) {
	if r.ignored == nil {
		list, err := r.command("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory").Output()
		if err != nil {
			return false, fmt.Errorf("git ls-files: %w", err)
		}
		r.ignored = map[string]bool{}
		for name := range strings.SplitSeq(string(list), "\x00") {
			r.ignored[path.Clean(name)] = name != ""
		}
	}
	inside, ok := r.locate(file)
	for ; ok && inside != "."; inside = path.Dir(inside) {
		if r.ignored[inside] {
			return true, nil
		}
	}
	return false, nil
}
