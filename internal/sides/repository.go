package sides

// How git is run, and which repository it is run on.

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/paths"
)

// A repository is a git directory and its work tree.
type repository struct {
	ctx    context.Context
	gitDir string
	top    string   // of the work tree; a real path
	env    []string // for git

	ignored map[string]bool // files and directories, as git names them; nil until needed
	tracked map[string]bool // of each repository within this one that was asked about, whether it is a submodule
}

// findRepository returns the repository that git uses in the working directory.
// If the file at a real path is none of that one's, it returns the repository that holds the file.
func findRepository(ctx context.Context, file string) (*repository, error) {
	here, err := repositoryOfCommand(ctx)
	if err == nil && here.holds(file) {
		return here, nil
	}
	if _, inside := paths.Below(paths.Repository(paths.Real(".")), file); inside && err != nil {
		return nil, err // the repository is there, but git will not use it
	}
	top := paths.Repository(filepath.Dir(file))
	if top == "" {
		return nil, fmt.Errorf("%s is not in a git repository", file)
	}
	return discover(ctx, top, neutralEnv())
}

// repositoryOfCommand returns the repository that git uses in the working directory.
func repositoryOfCommand(ctx context.Context) (*repository, error) {
	here, err := discover(ctx, "", os.Environ())
	if err != nil || os.Getenv("GIT_DIR") == "" || os.Getenv("GIT_WORK_TREE") != "" {
		return here, err
	}
	// A hook gets GIT_DIR alone. If it then enters a subdirectory, git takes that for the top of the work tree.
	if around, err := discover(ctx, "", neutralEnv()); err == nil && around.gitDir == here.gitDir {
		here.top = around.top
	}
	return here, nil
}

// discover asks git which repository it uses in dir.
func discover(ctx context.Context, dir string, env []string) (*repository, error) {
	cmd := exec.CommandContext(ctx, "git", "rev-parse", "--absolute-git-dir", "--show-toplevel")
	cmd.Dir, cmd.Env = dir, env
	lines, err := output(cmd)
	if err != nil {
		return nil, err
	}
	gitDir, top, _ := strings.Cut(strings.TrimSuffix(lines, "\n"), "\n")
	return &repository{ctx: ctx, gitDir: paths.Real(gitDir), top: paths.Real(top), env: env}, nil
}

// neutralEnv returns the environment without the variables that name one repository's parts.
func neutralEnv() []string {
	ofRepository := []string{
		"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR",
		"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES",
	}
	return slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains(ofRepository, name)
	})
}

func (r *repository) command(args ...string) *exec.Cmd {
	options := []string{"--git-dir", r.gitDir, "--work-tree", r.top, "--literal-pathspecs"}
	cmd := exec.CommandContext(r.ctx, "git", append(options, args...)...)
	cmd.Dir = r.top
	cmd.Env = slices.Concat(r.env, []string{"GIT_FLUSH=1"}) // or an answer could wait in git's buffer
	return cmd
}

// output runs git. If that fails, the error is in git's words.
func output(cmd *exec.Cmd) (string, error) {
	text, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", fmt.Errorf("git failed: %s", bytes.TrimSpace(exit.Stderr))
	}
	if err != nil {
		return "", fmt.Errorf("cannot run git: %w", err)
	}
	return string(text), nil
}

// name returns git's name for a path, and whether that lies in the work tree.
func (r *repository) name(file string) (string, bool) {
	name, inside := paths.Below(r.top, file)
	return filepath.ToSlash(name), inside
}

// holds reports whether a real path lies in the work tree or a submodule, and not in a repository of its own.
func (r *repository) holds(file string) bool {
	if _, inside := r.name(file); !inside {
		return false
	}
	outermost := ""
	for nested := paths.Repository(file); len(nested) > len(r.top); nested = paths.Repository(filepath.Dir(nested)) {
		outermost, _ = r.name(nested)
	}
	if outermost == "" {
		return true
	}
	if _, known := r.tracked[outermost]; !known {
		list, err := output(r.command("ls-files", "--", outermost))
		if r.tracked == nil {
			r.tracked = map[string]bool{}
		}
		r.tracked[outermost] = err != nil || list != "" // a failure is reported by the next question
	}
	return r.tracked[outermost]
}

// ignores reports whether the file at a real path exists, and git ignores it.
func (r *repository) ignores(file string) (bool, error) {
	if _, err := os.Lstat(file); err != nil {
		return false, nil
	}
	if r.ignored == nil {
		list, err := output(r.command("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"))
		if err != nil {
			return false, err
		}
		r.ignored = map[string]bool{}
		for name := range strings.SplitSeq(list, "\x00") {
			r.ignored[path.Clean(name)] = true
		}
	}
	name, inside := r.name(file)
	for ; inside && name != "."; name = path.Dir(name) {
		if r.ignored[name] {
			return true, nil
		}
	}
	return false, nil
}
