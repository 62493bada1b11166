package chapters

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"cachelab/sim/lang"
	"cachelab/sim/yamldoc"
)

//go:embed */*.yaml
var builtIn embed.FS

// Course is lessons in order, grouped by topic, and what there is to practise with.
// Nothing is parsed until it is wanted, so that the first screen comes at once.
type Course struct {
	Topics  []*Topic
	Routes  []*Route
	Folders []*Folder // that have been added
	Library func() (*Library, error)

	parts [partCount]func() (*Library, error)
}

// Topic is some lessons on one theme. It may have only cards.
type Topic struct {
	ID      string
	Title   lang.Text
	Lessons []*Listing
}

// Listing is a lesson that may not have been read yet.
type Listing struct {
	Header
	Topic *Topic
	Open  func() (*Lesson, error)
}

// BuiltIn is the course that is compiled into the program.
func BuiltIn() (*Course, error) {
	root, err := openYAML(builtIn, "chapters", "course/contents.yaml")
	if err != nil {
		return nil, err
	}
	course := &Course{parts: builtInParts()}
	course.Library = sync.OnceValues(course.wholeLibrary)
	for _, v := range root.Items() {
		topic := &Topic{ID: decodeID(v.Only("id", "lessons", "en", "zh")), Title: bothLanguages(v)}
		for _, id := range v.Need("lessons").Items() {
			listing, err := list("course/"+id.Text("")+".yaml", topic)
			root.Report(err)
			topic.Lessons = append(topic.Lessons, listing)
		}
		course.Topics = append(course.Topics, topic)
	}
	course.Routes, err = builtInRoutes()
	root.Report(err)
	return course, root.Err()
}

// list parses only a built-in lesson's header, which ends at its first blank line.
func list(name string, topic *Topic) (*Listing, error) {
	text, err := builtIn.ReadFile(name)
	if err != nil {
		return nil, err
	}
	name = path.Join("chapters", name)
	head, _, _ := bytes.Cut(text, []byte("\n\n"))
	doc, err := yamldoc.Read(name, bytes.NewReader(head))
	if err != nil {
		return nil, err
	}
	v := yamldoc.Root(doc)
	v.Need("question")
	open := func() (*Lesson, error) { return ReadLesson(name, bytes.NewReader(text)) }
	return &Listing{decodeHeader(v), topic, sync.OnceValues(open)}, v.Err()
}

// openYAML parses a file that is known to its author as dir/name.
func openYAML(files fs.FS, dir, name string) (yamldoc.Value, error) {
	file, err := files.Open(name)
	if err != nil {
		return yamldoc.Value{}, err
	}
	defer file.Close()
	doc, err := yamldoc.Read(path.Join(dir, name), file)
	if err != nil {
		return yamldoc.Value{}, err
	}
	return yamldoc.Root(doc), nil
}

// Listings is every lesson in order.
func (c *Course) Listings() []*Listing {
	var all []*Listing
	for _, topic := range c.Topics {
		all = append(all, topic.Lessons...)
	}
	return all
}

// Lessons reads every lesson. With an error, it still returns those that loaded.
func (c *Course) Lessons() (all []*Lesson, err error) {
	for _, listing := range c.Listings() {
		lesson, problem := listing.Open()
		if err = errors.Join(err, problem); problem == nil {
			all = append(all, lesson)
		}
	}
	return all, err
}

// Listing finds a lesson by its id, or by a number such as Q9.
func (c *Course) Listing(id string) (*Listing, error) {
	all := c.Listings()
	if i := slices.IndexFunc(all, func(l *Listing) bool { return l.Number > 0 && strings.EqualFold(id, l.Label()) }); i >= 0 {
		return all[i], nil
	}
	return find(lang.Textf("lesson"), id, all, func(l *Listing) string { return l.ID })
}

// Find reads the lesson that Listing finds.
func (c *Course) Find(id string) (*Lesson, error) {
	listing, err := c.Listing(id)
	if err != nil {
		return nil, err
	}
	return listing.Open()
}

// Topic finds a topic by its id.
func (c *Course) Topic(id string) (*Topic, error) {
	return find(lang.Textf("topic"), id, c.Topics, func(t *Topic) string { return t.ID })
}

// TopicOf is the id of a lesson's topic.
func (c *Course) TopicOf(lesson string) string {
	for _, topic := range c.Topics {
		if slices.ContainsFunc(topic.Lessons, func(l *Listing) bool { return l.ID == lesson }) {
			return topic.ID
		}
	}
	return ""
}

func find[T any](what lang.Text, id string, all []*T, idOf func(*T) string) (*T, error) {
	var ids []string
	for _, item := range all {
		if idOf(item) == id {
			return item, nil
		}
		ids = append(ids, idOf(item))
	}
	return nil, lang.Errorf("there is no %s %q; %s", what, id, yamldoc.Suggest(id, ids))
}

// findNumbered is find that also takes a place in the list, counted from 1.
func findNumbered[T any](what lang.Text, id string, all []*T, idOf func(*T) string) (*T, error) {
	for i, item := range all {
		if fmt.Sprint(i+1) == id {
			return item, nil
		}
	}
	return find(what, id, all, idOf)
}
