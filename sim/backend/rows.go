package backend

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Version is how often a thing has been written. It starts at 1; 0 means that it does not exist.
type Version int

// String is a row as it is cached, or "" if there is none.
func (v Version) String() string {
	switch v {
	case 0:
		return ""
	case 1:
		return "v1" // nearly every row, and worth not allocating
	}
	return "v" + strconv.Itoa(int(v))
}

// Stamp puts a version before a longer value, so that a run can tell if it is stale.
func (v Version) Stamp(content string) string { return v.String() + "|" + content }

// Unstamp splits a value into its version, as text, and the rest.
func Unstamp(value string) (version, content string) {
	version, content, _ = strings.Cut(value, "|")
	return version, content
}

// VersionOf reverses Version.String and Version.Stamp.
func VersionOf(value string) Version {
	version, _ := Unstamp(value)
	n, _ := strconv.Atoi(strings.TrimPrefix(version, "v"))
	return Version(n)
}

// Key is the cache key of a row.
func Key(id int64) string { return "row:" + strconv.FormatInt(id, 10) }

// IDOf reverses Key.
func IDOf(key string) (id int64, isRow bool) {
	digits, isRow := strings.CutPrefix(key, "row:")
	id, err := strconv.ParseInt(digits, 10, 64)
	return id, isRow && err == nil
}

// Initial is a row before any write.
func (c DBConfig) Initial(id int64) (row string, exists bool) {
	if exists = 1 <= id && id <= c.Rows; !exists || id <= c.Empty {
		return "", exists
	}
	return Version(1).String(), true
}

// Rows is the plain table: a row holds nothing but its version.
type Rows struct {
	db      *DB
	written map[int64]Version
	replica map[int64]Version
	issued  map[int64]Version // to writers that choose their value first; it may be ahead of written
}

func NewRows(db *DB) *Rows {
	return &Rows{db, map[int64]Version{}, map[int64]Version{}, map[int64]Version{}}
}

// Peek returns a row as it is committed, at no cost.
func (r *Rows) Peek(id int64) (row string, exists bool) {
	r.db.Locked(func() { row, exists = r.lookIn(r.written, id) })
	return row, exists
}

func (r *Rows) lookIn(written map[int64]Version, id int64) (string, bool) {
	if version, ok := written[id]; ok {
		return version.String(), true
	}
	return r.db.config.Load().Initial(id)
}

// Replicate brings the replica's row up to a version.
func (r *Rows) Replicate(id int64, version Version) {
	r.db.Locked(func() { r.replica[id] = max(r.replica[id], version) })
}

// Select reads from the replica, if there is one.
func (r *Rows) Select(ctx context.Context, id int64) (string, error) {
	return r.db.Query(ctx, Key(id), func() (string, bool) {
		if r.db.config.Load().ReplicaLag > 0 {
			return r.lookIn(r.replica, id)
		}
		return r.lookIn(r.written, id)
	})
}

// Update gives a row its next version, inserting it if need be.
func (r *Rows) Update(ctx context.Context, id int64) (row string, err error) {
	err = r.UpdateAnd(ctx, id, func(version Version) { row = version.String() })
	return row, err
}

// UpdateAnd tells of the version at the moment of the commit, before anyone can read it.
func (r *Rows) UpdateAnd(ctx context.Context, id int64, committing func(Version)) error {
	return r.db.Commit(ctx, Key(id), func() ([]Change, error) {
		version := r.next(id)
		committing(version)
		return r.put(id, version), nil
	})
}

func (r *Rows) put(id int64, version Version) []Change {
	r.written[id] = version
	return []Change{{Key(id), version}}
}

// next is newer than any version that a row has had, or been promised.
func (r *Rows) next(id int64) Version {
	latest := max(r.written[id], r.issued[id])
	if _, exists := r.lookIn(r.written, id); exists {
		latest = max(latest, 1)
	}
	return latest + 1
}

// Issue is the value that a row's next writer brings to Save.
func (r *Rows) Issue(id int64) (version Version) {
	r.db.Locked(func() {
		version = r.next(id)
		r.issued[id] = version
	})
	return version
}

// Load and Save make the table a cache.Store.
func (r *Rows) Load(ctx context.Context, key string) (string, error) {
	id, _ := IDOf(key)
	return r.Select(ctx, id)
}

// Save overwrites, even with an older version: the last to commit wins.
func (r *Rows) Save(ctx context.Context, key, value string) error {
	id, _ := IDOf(key)
	return r.db.Commit(ctx, key, func() ([]Change, error) { return r.put(id, VersionOf(value)), nil })
}

// Held is how many rows take memory: one that was never written takes none.
func (r *Rows) Held() (n int) {
	r.db.Locked(func() { n = max(len(r.written), len(r.issued)) })
	return n
}

// Written is the ids of the rows that have been updated or inserted, in no order.
func (r *Rows) Written() (ids []int64) {
	r.db.Locked(func() { ids = slices.Collect(maps.Keys(r.written)) })
	return ids
}

func (r *Rows) WriteState(w io.Writer) {
	r.db.Locked(func() { fmt.Fprintln(w, r.written, r.replica, r.issued) })
}
