package sides

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tblgo/tblgo/internal/paths"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// A Revision gives the files of a git repository as they were in one commit, and
// those of a submodule as they were in the commit that it recorded. Files that are
// none of the repository's, since they lie outside it or git ignores them, come from the disk.
//
// A file is absent only if a tree of the commit was read, and lacks it. An object that cannot be read is an error.
type Revision struct {
	checkouts []*checkout      // the repository's first, and then its submodules'
	places    map[string]place // by absolute path
	trees     map[string]map[string]entry
}

// A checkout is one commit of one repository, as if it were checked out at dir.
type checkout struct {
	*store
	dir  string
	tree string // the ID of the commit's tree
}

// A place is what the revision has at a path.
type place struct {
	entry
	in *checkout // nil outside the repository
}

// OpenRevision opens rev of the repository in the working directory or,
// if file is none of that one's, of the repository that holds file. The caller closes it.
func OpenRevision(ctx context.Context, rev, file string) (*Revision, error) {
	repo, err := findRepository(ctx, paths.Real(file))
	if err != nil {
		return nil, err
	}
	r := &Revision{places: map[string]place{}, trees: map[string]map[string]entry{}}
	r.places[repo.top], err = r.open(repo, repo.top, rev)
	if errors.Is(err, errNoObject) {
		err = fmt.Errorf("the repository %s has no commit '%s'; in a shallow clone, fetch it first", repo.top, rev)
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

// open returns the top of a commit that belongs at dir.
func (r *Revision) open(repo *repository, dir, rev string) (place, error) {
	objects, err := openStore(repo)
	if err != nil {
		return place{}, err
	}
	tree, err := objects.treeOf(rev)
	if err != nil {
		objects.close()
		return place{}, err
	}
	opened := &checkout{objects, dir, tree}
	r.checkouts = append(r.checkouts, opened)
	return place{entry{directory, tree}, opened}, nil
}

// Close ends the git processes.
func (r *Revision) Close() {
	for _, c := range r.checkouts {
		c.close()
	}
}

// ErrUnversioned says that a file is none of the repository's.
var ErrUnversioned = errors.New("git does not keep this file")

// ReadFile returns the text that the file had.
func (r *Revision) ReadFile(name string) (string, error) { return r.read(name, syntax.ReadFile) }

// ReadVersioned is ReadFile with the error ErrUnversioned for a file that would come from the disk.
func (r *Revision) ReadVersioned(name string) (string, error) {
	return r.read(name, func(string) (string, error) { return "", ErrUnversioned })
}

func (r *Revision) read(name string, fromDisk func(path string) (string, error)) (string, error) {
	path, err := r.resolve(paths.Abs(name))
	if err != nil {
		return "", err
	}
	at, err := r.lookUp(path)
	if err != nil {
		return "", err
	}
	switch onDisk, err := at.isOnDisk(path); {
	case err != nil:
		return "", err
	case onDisk:
		return fromDisk(path)
	case at.mode == absent || at.mode == directory:
		return "", &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return at.in.checkOut(at.id, at.in.nameOf(path))
}

// nameOf returns the commit's name for a path below its directory.
func (c *checkout) nameOf(path string) string {
	name, _ := paths.Below(c.dir, path)
	return filepath.ToSlash(name)
}

// isOnDisk reports whether the disk decides what is at the path, since git does not keep that.
func (at place) isOnDisk(path string) (bool, error) {
	switch {
	case at.in == nil:
		return true, nil
	case at.mode != absent || at.in.top != at.in.dir: // the latter is a submodule that has no work tree now
		return false, nil
	case !at.in.holds(path):
		return true, nil
	}
	return at.in.ignores(path)
}

// resolve returns an absolute path without its links, which are those that the revision had.
func (r *Revision) resolve(name string) (string, error) {
	const maxLinks = 40
	links := 0
	done, rest := splitRoot(name)
	for rest != "" {
		var part string
		part, rest, _ = strings.Cut(rest, "/")
		path := filepath.Join(done, part)
		target, err := r.readLink(path)
		switch {
		case err != nil:
			return "", err
		case target == "":
			done = path
			continue
		case filepath.IsAbs(target):
			done, target = splitRoot(target)
		}
		rest = filepath.ToSlash(target) + "/" + rest
		links++
		if links > maxLinks {
			return "", fmt.Errorf("the link %s leads back to itself", path)
		}
	}
	return done, nil
}

// splitRoot returns the root of an absolute path, and the rest with slashes.
func splitRoot(name string) (root, rest string) {
	volume := filepath.VolumeName(name)
	return volume + string(filepath.Separator), filepath.ToSlash(name[len(volume):])
}

// readLink returns the target of the link at a path, or "" if there is no link.
func (r *Revision) readLink(path string) (string, error) {
	at, err := r.lookUp(path)
	switch {
	case err != nil:
		return "", err
	case at.mode == link:
		_, target, err := at.in.object(at.id)
		return target, err
	case at.mode != absent:
		return "", nil
	}
	target, _ := os.Readlink(path) // which is "" for anything else
	if target == "" {
		return "", nil
	}
	if onDisk, err := at.isOnDisk(path); !onDisk {
		return "", err
	}
	return target, nil
}

// lookUp returns what the revision has at an absolute path, in whose directory there are no links.
func (r *Revision) lookUp(path string) (place, error) {
	at, known := r.places[path]
	if known || filepath.Dir(path) == path {
		return at, nil
	}
	parent, err := r.lookUp(filepath.Dir(path))
	at.in = parent.in
	if err == nil && parent.mode == directory {
		if r.trees[parent.id] == nil {
			r.trees[parent.id], err = parent.in.entries(parent.id)
		}
		at.entry = r.trees[parent.id][filepath.Base(path)]
	}
	if at.mode == submodule {
		at, err = r.openSubmodule(parent.in, path, at.id)
	}
	if err == nil {
		r.places[path] = at
	}
	return at, err
}

// openSubmodule returns the top of a submodule's commit. Its objects are in the repository
// at dir now or, if it has since moved or gone, in the one that git keeps under its name.
func (r *Revision) openSubmodule(outer *checkout, dir, commit string) (place, error) {
	candidates := []*repository{{gitDir: filepath.Join(dir, ".git"), top: dir}}
	if kept := outer.submoduleDir(outer.nameOf(dir)); kept != "" {
		candidates = append(candidates, &repository{gitDir: kept, top: kept})
	}
	for _, repo := range candidates {
		if _, err := os.Stat(repo.gitDir); err != nil {
			continue
		}
		repo.ctx, repo.env = outer.ctx, neutralEnv()
		if top, err := r.open(repo, dir, commit); !errors.Is(err, errNoObject) {
			return top, err
		}
	}
	return place{}, fmt.Errorf("the commit %s of the submodule %s is not here; fetch it first", commit, outer.nameOf(dir))
}

// submoduleDir returns where git keeps the repository of the submodule that the commit has at a path, or "".
func (c *checkout) submoduleDir(path string) string {
	// Each setting is "submodule.NAME.path", a line end, and the path. The commit may have no such file.
	list := c.command("config", "-z", "--blob", c.tree+":.gitmodules", "--get-regexp", `^submodule\..*\.path$`)
	settings, _ := output(list)
	for setting := range strings.SplitSeq(settings, "\x00") {
		key, isOurs := strings.CutSuffix(setting, ".path\n"+path)
		name := strings.TrimPrefix(key, "submodule.")
		if isOurs && filepath.IsLocal(name) {
			return filepath.Join(c.gitDir, "modules", name)
		}
	}
	return ""
}
