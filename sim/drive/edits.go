package drive

import (
	"strings"

	"cachelab/sim/backend"
	"cachelab/sim/cache"
)

// edit is a transaction. It returns all that it changed, or an error and changes nothing.
type edit func(*Store) ([]backend.Change, error)

func (s *Store) insert(file Entry, folder int64) ([]backend.Change, error) {
	if !s.hasFolder(folder) {
		return nil, cache.ErrNotFound
	}
	s.addFile(&file, folder)
	// The file's own key is cleared too: it may hold a cached "not found".
	created := backend.Change{Subject: MetaKey(file.ID), Version: 1}
	around := s.touch(s.listing(folder), s.usageOf(folder))
	return append([]backend.Change{created}, around...), nil
}

func (s *Store) copy(id int64, file Entry, folder int64) ([]backend.Change, error) {
	original, err := s.file(id)
	if err != nil {
		return nil, err
	}
	file.Name = nameOfCopy(original.Name)
	file.Size = original.Size
	return s.insert(file, folder)
}

// nameOfCopy stops growing, or a chain of copies would take memory by the square of its length.
func nameOfCopy(name string) string {
	const longest = 64
	if len(name) >= longest {
		return name
	}
	return name + " (copy)"
}

func (s *Store) rename(id int64) ([]backend.Change, error) {
	file, err := s.file(id)
	if err != nil {
		return nil, err
	}
	s.clock++
	s.folders[file.Parent].remove(file)
	file.Modified = s.clock
	file.Name = "renamed-" + strings.TrimPrefix(file.Name, "renamed-")
	s.folders[file.Parent].add(file)
	return s.touch(MetaKey(id), s.listing(file.Parent)), nil
}

// move changes two listings: it is easy to forget the one that the file left.
func (s *Store) move(id, to int64) ([]backend.Change, error) {
	file, err := s.file(id)
	if err != nil || !s.hasFolder(to) {
		return nil, cache.ErrNotFound
	}
	from := file.Parent
	s.removeFile(file)
	s.addFile(file, to)
	changed := []string{MetaKey(id), s.listing(from), s.listing(to)}
	if s.owners[from] != s.owners[to] {
		changed = append(changed, s.usageOf(from), s.usageOf(to))
	}
	return s.touch(changed...), nil
}

func (s *Store) delete(id int64) ([]backend.Change, error) {
	file, err := s.file(id)
	if err != nil {
		return nil, err
	}
	s.removeFile(file)
	gone := backend.Change{Subject: MetaKey(id)}
	around := s.touch(s.listing(file.Parent), s.usageOf(file.Parent))
	return append([]backend.Change{gone}, around...), nil
}

func (s *Store) mkdir(parent int64) ([]backend.Change, error) {
	if !s.hasFolder(parent) {
		return nil, cache.ErrNotFound
	}
	s.addFolder(parent)
	return s.touch(s.listing(parent)), nil
}
