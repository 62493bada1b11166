package replay

import (
	"context"
	"hash/maphash"

	"golang.org/x/sync/errgroup"

	"cachelab/sim/evict"
	"cachelab/sim/lang"
	"cachelab/sim/replay/accesslog"
)

const (
	batchKeys  = 1 << 14
	batchBytes = 1 << 18
	batches    = 6
	keysToShow = 3
)

// batch is a block whose keys are yet to be numbered. They are ids, or text laid end to end.
type batch struct {
	block
	ids    []uint64
	text   []byte
	hashed []hashedKey
}

type hashedKey struct{ end, hash uint32 }

// read passes a log's records to use, in order, and reports what it read. Parsing, numbering
// and using run side by side, and hand the same few batches round. Sending one never blocks.
func read(ctx context.Context, log *accesslog.Log, counts *census, use func(*block) error) (Report, error) {
	group, ctx := errgroup.WithContext(ctx)
	empty, parsed, numbered := make(chan *batch, batches), make(chan *batch, batches), make(chan *batch, batches)
	for range batches {
		empty <- new(batch)
	}
	var names numbering = newTextNumbering()
	if log.Numeric() {
		names = newIDNumbering()
	}
	group.Go(func() error {
		defer close(parsed)
		return (&packer{ctx: ctx, log: log, empty: empty, full: parsed, seed: maphash.MakeSeed()}).packAll()
	})
	group.Go(func() error {
		defer close(numbered)
		return relay(parsed, numbered, func(b *batch) error { return number(names, b) })
	})
	group.Go(func() error {
		return relay(numbered, empty, func(b *batch) error {
			counts.add(&b.block)
			return use(&b.block)
		})
	})
	if err := group.Wait(); err != nil {
		return Report{}, err
	}
	return reportOf(log, counts, names)
}

func relay(from <-chan *batch, to chan<- *batch, work func(*batch) error) error {
	for b := range from {
		if err := work(b); err != nil {
			return err
		}
		to <- b
	}
	return nil
}

func reportOf(log *accesslog.Log, counts *census, names numbering) (Report, error) {
	report := Report{
		Summary: log.Summary, Format: log.Name, Warnings: log.Warnings(),
		Keys: counts.keys, KeyBytes: counts.keyBytes(), requestedBytes: counts.requested.bytes,
	}
	if log.HasSizes() && report.requestedBytes == 0 {
		return report, lang.Errorf("no request has a size; check --size-column, or give --capacity in entries")
	}
	if report.KeyBytes > MaxByteCapacity {
		return report, lang.Errorf("its keys' sizes add up to more than the limit of 1PB; check --size-column")
	}
	for k := range min(report.Keys, keysToShow) {
		report.FirstKeys = append(report.FirstKeys, names.name(evict.Key(k)))
	}
	hottest, requests := counts.hottest()
	report.warnOfKeys(names.name(hottest), requests)
	return report, nil
}

// packer puts a log's records into batches.
type packer struct {
	ctx         context.Context
	log         *accesslog.Log
	empty, full chan *batch
	seed        maphash.Seed // it places keys in a table, and has no say in their numbers
	batch       *batch

	numeric, sized, timed, counted bool
}

func (p *packer) packAll() error {
	p.numeric, p.sized = p.log.Numeric(), p.log.HasSizes()
	p.timed, p.counted = p.log.NeedTimes, p.log.HasCounts()
	if err := p.takeEmpty(); err != nil {
		return err
	}
	if err := p.log.Each(p.pack); err != nil {
		return err
	}
	if len(p.batch.ops) > 0 {
		p.full <- p.batch
	}
	return nil
}

func (p *packer) pack(r *accesslog.Record) error {
	b := p.batch
	if p.numeric {
		b.ids = append(b.ids, r.ID)
	} else {
		b.text = append(b.text, r.Key...)
		b.hashed = append(b.hashed, hashedKey{uint32(len(b.text)), uint32(maphash.Bytes(p.seed, r.Key))})
	}
	b.ops = append(b.ops, r.Op)
	if r.Op != accesslog.Read {
		b.mixed = true
	}
	if p.sized {
		b.sizes = append(b.sizes, r.Size)
	}
	if p.timed {
		b.times = append(b.times, r.Time)
	}
	if p.counted {
		b.counts = append(b.counts, r.Count)
	}
	if len(b.ops) < batchKeys && len(b.text) < batchBytes {
		return nil
	}
	p.full <- b
	return p.takeEmpty()
}

func (p *packer) takeEmpty() error {
	select {
	case b := <-p.empty:
		kept := block{keys: b.keys[:0], ops: b.ops[:0], sizes: b.sizes[:0], times: b.times[:0], counts: b.counts[:0]}
		*b = batch{block: kept, ids: b.ids[:0], text: b.text[:0], hashed: b.hashed[:0]}
		p.batch = b
	case <-p.ctx.Done():
	}
	return p.ctx.Err()
}
