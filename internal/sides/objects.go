package sides

// Reading git's objects. One git process answers all questions of a kind, since an input may have hundreds of files.

import (
	"bufio"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/tgparse/syntax"
)

// A session is a git process that answers one question at a time.
type session struct {
	git       *exec.Cmd
	questions io.WriteCloser
	answers   *bufio.Reader
	stderr    strings.Builder
}

func startSession(git *exec.Cmd) (*session, error) {
	s := &session{git: git}
	git.Stderr = &s.stderr
	s.questions, _ = git.StdinPipe() // Start has the error too
	answers, _ := git.StdoutPipe()
	s.answers = bufio.NewReader(answers)
	if err := git.Start(); err != nil {
		return nil, fmt.Errorf("cannot run git: %w", err)
	}
	return s, nil
}

// ask sends a question. If git has ended, reading the answer fails.
func (s *session) ask(question string) { _, _ = io.WriteString(s.questions, question) }

// next returns the answer as far as the byte that ends a part of it.
func (s *session) next(end byte) (string, error) {
	part, err := s.answers.ReadString(end)
	if err != nil {
		return "", s.failure()
	}
	return part[:len(part)-1], nil
}

// failure returns the error for an answer that broke off.
func (s *session) failure() error {
	_ = s.git.Wait() // for the rest of stderr
	return fmt.Errorf("git failed: %s", strings.TrimSpace(s.stderr.String()))
}

func (s *session) close() {
	_ = s.questions.Close()
	_, _ = io.Copy(io.Discard, s.answers)
	_ = s.git.Wait() // a failure was reported by the question that met it
}

// A store reads the objects of a repository.
type store struct {
	*repository
	contents, attributes *session
}

func openStore(r *repository) (*store, error) {
	contents, err := startSession(r.command("cat-file", "--batch"))
	if err != nil {
		return nil, err
	}
	// With these attributes a checkout differs from what is stored. Line ends do not matter to us.
	attributes, err := startSession(r.command("check-attr", "--stdin", "-z", "filter", "working-tree-encoding", "ident"))
	if err != nil {
		contents.close()
		return nil, err
	}
	return &store{r, contents, attributes}, nil
}

func (s *store) close() {
	s.contents.close()
	s.attributes.close()
}

// errNoObject says that a name stands for no object that the repository has.
var errNoObject = errors.New("git has no object")

// object returns the ID and the content of the object with that name.
func (s *store) object(name string) (id, content string, err error) {
	if strings.ContainsAny(name, "\r\n") {
		return "", "", fmt.Errorf("git cannot be asked for %q", name)
	}
	s.contents.ask(name + "\n")
	header, err := s.contents.next('\n')
	if err != nil {
		return "", "", err
	}
	words := strings.Fields(header) // "ID KIND SIZE", "NAME missing" or "NAME ambiguous"
	size, err := strconv.ParseInt(words[len(words)-1], 10, 64)
	if err != nil {
		return "", "", fmt.Errorf("%w %s", errNoObject, name)
	}
	body := io.LimitReader(s.contents.answers, size)
	content, tooLarge := syntax.Read(name, body)
	_, _ = io.Copy(io.Discard, body)
	if _, err := s.contents.next('\n'); err != nil {
		return "", "", err
	}
	return words[0], content, tooLarge
}

// treeOf returns the ID of the tree of a commit.
func (s *store) treeOf(rev string) (string, error) {
	id, _, err := s.object(rev) // on its own, since in :/text a suffix would be part of the text
	if err != nil {
		return "", err
	}
	_, commit, err := s.object(id + "^{commit}")
	tree, _, _ := strings.Cut(strings.TrimPrefix(commit, "tree "), "\n")
	return tree, err
}

// A mode says what an entry of a tree is. Any other than these is a file.
type mode string

const (
	absent    mode = ""
	directory mode = "40000"
	link      mode = "120000"
	submodule mode = "160000"
)

// An entry is a name's meaning in a tree.
type entry struct {
	mode mode
	id   string
}

// entries returns those of a tree by their names.
func (s *store) entries(tree string) (map[string]entry, error) {
	_, content, err := s.object(tree)
	if err != nil {
		return nil, err
	}
	all := map[string]entry{}
	idSize := hex.DecodedLen(len(tree))
	for content != "" { // "MODE NAME", a zero byte, and the ID in binary
		head, rest, _ := strings.Cut(content, "\x00")
		if len(rest) < idSize {
			return nil, fmt.Errorf("git's tree %s is damaged", tree)
		}
		octal, name, _ := strings.Cut(head, " ")
		all[name] = entry{mode(strings.TrimLeft(octal, "0")), hex.EncodeToString([]byte(rest[:idSize]))}
		content = rest[idSize:]
	}
	return all, nil
}

// checkOut returns the text that git would write for a blob under its name in the work tree.
func (s *store) checkOut(id, name string) (string, error) {
	s.attributes.ask(name + "\x00")
	isConverted := false
	for i := range 3 * 3 { // the path, the attribute and its value, for each attribute
		part, err := s.attributes.next(0)
		if err != nil {
			return "", err
		}
		isValue := i%3 == 2
		isConverted = isConverted || isValue && part != "unspecified" && part != "unset"
	}
	if isConverted {
		return output(s.command("cat-file", "--filters", "--path="+name, id))
	}
	_, text, err := s.object(id)
	return text, err
}
