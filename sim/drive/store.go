package drive

import (
	"fmt"
	"slices"
	"sync"

	"cachelab/sim/backend"
	"cachelab/sim/cache"
)

// Config is what the drive holds at the start. Folders are dealt out to the
// users in turn, and files to the folders. A user's first folder is their root.
type Config struct{ Users, Folders, Files int64 }

// Entry is a file or a folder.
type Entry struct {
	ID       int64  `json:"id"`
	Name     string `json:"name"`
	Size     int64  `json:"size"`
	Modified int64  `json:"modified"` // a count of writes, which orders them
	IsFolder bool   `json:"is_folder,omitempty"`
	Parent   int64  `json:"parent"`

	arrived int64 // in its folder, on the same count
}

// Store is the drive's tables. Each thing that can be cached has a version,
// which is how a run tells that a read was stale. It is safe for concurrent use.
type Store struct {
	config Config

	mu       sync.RWMutex
	files    map[int64]*Entry
	folders  []folder        // from 1
	owners   []int64         // by folder, from 1
	used     map[int64]int64 // by user
	writes   map[string]backend.Version
	lastFile int64
	clock    int64

	replica *Store // nil if reads come here
	backlog []edit // that the replica has yet to get
}

func NewStore(config Config) *Store {
	s := &Store{
		config: config, files: map[int64]*Entry{}, folders: make([]folder, 1),
		owners: []int64{0}, used: map[int64]int64{}, writes: map[string]backend.Version{},
	}
	for id := range config.Folders {
		if user := id%config.Users + 1; id < config.Users {
			s.openFolder(user)
		} else {
			s.addFolder(user)
		}
	}
	for id := range config.Files {
		file := s.newFile()
		s.addFile(&file, id%config.Folders+1)
	}
	return s
}

func (s *Store) hasFolder(id int64) bool { return 1 <= id && id < s.nextFolder() }

func (s *Store) hasUser(id int64) bool { return 1 <= id && id <= s.config.Users }

func (s *Store) nextFolder() int64 { return int64(len(s.owners)) }

func (s *Store) newestFolder() int64 {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.nextFolder() - 1
}

func (s *Store) version(subject string) backend.Version { return s.writes[subject] + 1 }

func (s *Store) touch(subjects ...string) []backend.Change {
	var changes []backend.Change
	for _, subject := range slices.Compact(subjects) {
		s.writes[subject]++
		changes = append(changes, backend.Change{Subject: subject, Version: s.version(subject)})
	}
	return changes
}

// newFile hands out an id before the insert, so that a filter can learn of it first.
func (s *Store) newFile() Entry {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.lastFile++
	// Names and sizes are scattered, so that each sort order differs.
	return Entry{ID: s.lastFile, Name: fmt.Sprintf("file-%03d", s.lastFile*37%1000), Size: s.lastFile*7919%5000 + 1}
}

func (s *Store) addFile(file *Entry, folder int64) {
	s.clock++
	file.Parent = folder
	file.Modified = s.clock
	file.arrived = s.clock
	s.files[file.ID] = file
	s.folders[folder].add(file)
	s.used[s.owners[folder]] += file.Size
}

func (s *Store) removeFile(file *Entry) {
	delete(s.files, file.ID)
	s.folders[file.Parent].remove(file)
	s.used[s.owners[file.Parent]] -= file.Size
}

func (s *Store) addFolder(parent int64) {
	id := s.nextFolder()
	s.clock++
	s.openFolder(s.owners[parent])
	folder := &Entry{ID: id, Name: fmt.Sprintf("folder-%d", id), Modified: s.clock, IsFolder: true, Parent: parent, arrived: s.clock}
	s.folders[parent].add(folder)
}

func (s *Store) openFolder(owner int64) {
	s.owners = append(s.owners, owner)
	s.folders = append(s.folders, folder{})
}

func (s *Store) page(folder int64, order Order, page int) []*Entry {
	if !s.hasFolder(folder) {
		return nil
	}
	return s.folders[folder].page(order, page)
}

func (s *Store) file(id int64) (*Entry, error) {
	if file, ok := s.files[id]; ok {
		return file, nil
	}
	return nil, cache.ErrNotFound
}
