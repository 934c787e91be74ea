package lsp

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/tblgo/tblgo/tgparse/syntax"
)

// A run checks the open documents of one state.
type run struct {
	state
	cancel context.CancelFunc
	done   chan struct{}
	result *result // set before done is closed, unless the run was cancelled
	next   atomic.Pointer[run]
}

// A result is the analyses of a run that came to its end.
type result struct {
	analyses []*analysis
	of       map[string]*analysis // by a document's URI, that of its nearest root
}

// A checker does one run at a time.
type checker struct {
	server *server
	latest *run                   // only for the goroutine that reads messages
	last   atomic.Pointer[result] // of the last run that ended

	// The rest is only for the run whose turn it is.
	finder     *rootFinder
	finderAt   int                  // the finder's epoch
	analyses   map[string]*analysis // by root key, for the roots of open documents
	inputs     map[string]inputs    // by root key, for each root that was ever loaded
	unreadable map[string]bool      // roots that the user has been told about
	publisher  publisher
}

func newChecker(s *server) *checker {
	c := &checker{
		server:     s,
		analyses:   map[string]*analysis{},
		inputs:     map[string]inputs{},
		unreadable: map[string]bool{},
		publisher:  publisher{server: s, shown: map[string]publishParams{}},
	}
	c.last.Store(&result{})
	return c
}

// start begins a run for st, and cancels the one before.
func (c *checker) start(st state) {
	ctx, cancel := context.WithCancel(c.server.ctx)
	r, before := &run{state: st, cancel: cancel, done: make(chan struct{})}, c.latest
	c.latest = r
	if before != nil {
		before.next.Store(r)
		if len(before.documents) == 0 || before.documents[0].version != nil { // or else a query needs that very run
			before.cancel()
		}
	}
	go func() {
		defer close(r.done)
		defer cancel()
		if before != nil {
			<-before.done
		}
		if err := c.server.guard(func() error { return c.check(ctx, r) }); err != nil && ctx.Err() == nil {
			c.server.warn("%v", err)
		}
	}()
}

// wait returns when no run is left.
func (c *checker) wait() {
	if c.latest != nil {
		<-c.latest.done
	}
}

func (c *checker) check(ctx context.Context, r *run) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if c.finder == nil || c.finderAt != r.epoch {
		c.finder, c.finderAt = newRootFinder(c.server, r.state), r.epoch
	}
	c.finder.graph.see(r.documents)
	for _, root := range c.finder.declared {
		if len(r.documents) > 0 && c.finder.graph.realPath(root.File) == "" {
			c.leaveOut(root, fmt.Errorf("there is no file %s", root.File))
		}
	}
	res := &result{of: map[string]*analysis{}}
	for _, doc := range r.documents {
		for i, a := range c.analysesOf(ctx, r.state, doc) {
			if i == 0 {
				res.of[doc.uri] = a
			}
			if !slices.Contains(res.analyses, a) {
				res.analyses = append(res.analyses, a)
			}
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
	maps.DeleteFunc(c.analyses, func(_ string, a *analysis) bool { return !slices.Contains(res.analyses, a) })
	r.result = res
	c.last.Store(res)
	c.publisher.publish(r.state, res)
	return nil
}

// analysesOf checks doc through the declared roots that include it. Without one, it takes
// one root of a CMake build, or the outermost neighbour that includes doc, or else doc itself.
func (c *checker) analysesOf(ctx context.Context, st state, doc *document) []*analysis {
	var found []*analysis
	for _, root := range slices.Concat(byDistance(c.finder.declared, doc.file.Name)...) {
		known := c.inputs[root.key()].members[doc.real]
		// A root further off is not loaded just to see whether it includes doc as well.
		further := len(found) > 0 && distance(root, doc.file.Name) > distance(found[0].root, doc.file.Name)
		if len(found) < maxRoots && (known || !further && c.finder.graph.reach(root)[doc.real]) {
			if a := c.through(ctx, st, root, doc); a != nil {
				found = append(found, a)
			}
		}
	}
	if len(found) > 0 {
		return found
	}
	for root := range c.finder.fallbacks(doc, func(root Root) bool { return c.analyses[root.key()] != nil }) {
		if a := c.through(ctx, st, root, doc); a != nil {
			return []*analysis{a}
		}
	}
	return nil
}

// through returns the current analysis of root if that includes doc, and otherwise nil.
func (c *checker) through(ctx context.Context, st state, root Root, doc *document) *analysis {
	key := root.key()
	// A load that reaches an open document by a link learns of that only
	// afterwards, and then needs a second try.
	for range 2 {
		in := c.inputs[key]
		if ctx.Err() != nil || in.current(st) && (c.analyses[key] != nil || !in.members[doc.real]) {
			break
		}
		early := in.slow && in.members[doc.real] && doc == st.documents[0]
		if early {
			_, errs := syntax.Parse(doc.file, syntax.Config{Defines: root.Defines})
			c.publisher.preview(st, &analysis{diagnostics: errs})
		}
		a, err := load(ctx, root, overlayOf(st, in), in, st.epoch)
		if err != nil {
			if ctx.Err() == nil {
				c.leaveOut(root, err)
			}
			return nil
		}
		if early {
			c.publisher.preview(st, a)
		}
		a.checkTables()
		c.analyses[key], c.inputs[key] = a, a.inputs
	}
	if !c.inputs[key].members[doc.real] {
		if !slices.ContainsFunc(st.documents, func(d *document) bool { return c.inputs[key].members[d.real] }) {
			delete(c.analyses, key) // at once, so that a search of many roots holds only one
		}
		return nil
	}
	return c.analyses[key]
}

// leaveOut tells the user, once, that a root cannot be read.
func (c *checker) leaveOut(root Root, reason error) {
	if !c.unreadable[root.File] {
		c.unreadable[root.File] = true
		c.server.warn("a root is left out: %v", reason)
	}
}

// overlayOf returns the text of the open documents, by every path that is known to lead to them.
func overlayOf(st state, in inputs) map[string]string {
	overlay := map[string]string{}
	for _, doc := range slices.Backward(st.documents) {
		overlay[doc.file.Name], overlay[doc.real] = doc.file.Text, doc.file.Text
	}
	for path, f := range in.files {
		if text, ok := overlay[f.real]; ok {
			overlay[path] = text
		}
	}
	return overlay
}
