topic: storage
cards:
  - id: write-strategies
    lesson: write-strategies
    points:
      - en: Read-through is cache-aside with the loading moved into the cache
        zh: 读穿就是把旁路缓存的回源挪进了缓存层
      - en: Write-through makes the next read hit, but two writers can race
        zh: 写穿让写后读能命中，但并发写有竞态
      - en: Write-around caches nothing unread, but leaves a cached copy stale
        zh: 绕写不缓存没人读的数据，但已有的缓存会是旧值
      - en: Write-behind is fast and merges, but a crash loses its backlog
        zh: 异步写回快，还能合并，但崩溃会丢掉积压的写入
      - en: Default to cache-aside; choose by what is read and what may be lost
        zh: 默认用旁路缓存；再按是否马上读、是否丢得起来选

  - id: read-through
    lesson: write-strategies
    sources:
      - https://docs.oracle.com/en/middleware/standalone/coherence/14.1.1.2206/develop-applications/caching-data-sources.html
      - https://docs.aws.amazon.com/amazondynamodb/latest/developerguide/DAX.consistency.html
    question:
      en: What is read-through, and how does it differ from cache-aside?
      zh: 什么是 Read-Through？它和 Cache-Aside 有什么区别？
    points:
      - en: The application asks only the cache, which loads on a miss
        zh: 应用只访问缓存，未命中时由缓存去回源
      - en: The flow is the same; who owns the loading differs
        zh: 数据流程一样，区别在于由谁负责加载
      - en: One place to merge loads, set TTLs and cache "not found"
        zh: 合并回源、TTL 和空值缓存都集中在一处
      - en: "It does not keep data fresh: writes still need a policy"
        zh: 它不保证数据新鲜，写操作仍要另行处理
    answer:
      en: |-
        With cache-aside, my code checks the cache, queries the database on a miss, and fills the cache. With read-through, I give the cache a loader and only ever call get. The cache runs the loader on a miss, stores the result and returns it.
        The data moves the same way; what changes is who owns the logic. That gives me one place to merge concurrent loads, set TTLs and cache "not found", so no caller can forget. Plain Redis cannot query my database, so this lives in a library or a service in front of it, as DAX does for DynamoDB.
        The cost is that every read depends on that layer, and the loader must work from the key alone. The first read is still slow, and writes still have to update or delete the entry.
      zh: |-
        Cache-Aside 是业务代码自己查缓存，未命中就查库，再回填。Read-Through 是我给缓存注册一个加载函数，之后只调用 get；未命中时由缓存去执行加载、保存结果并返回。
        两者的数据流程一样，区别在于这段逻辑归谁管。交给缓存之后，合并回源、设置 TTL、缓存空值都集中在一处，不怕哪个调用方漏掉。Redis 本身不会去查我的数据库，所以这一层要由类库或者前置服务来做，比如 DynamoDB 的 DAX。
        代价是所有读请求都依赖这一层，而且加载函数只能凭 key 取数据。第一次读仍然慢，写操作也仍然要更新或删除缓存。
    follow_ups:
      - question:
          en: What should happen when the loader fails?
          zh: 加载失败时该怎么办？
        answer:
          en: "Return the error, or an old value if that is allowed. Never store it as \"not found\": that turns a brief outage into a missing row for a whole TTL."
          zh: 返回错误，业务允许的话也可以返回旧值。绝不能当成“不存在”缓存起来，否则一次短暂故障会让这条数据消失整整一个 TTL。
      - question:
          en: Does it remove the race between a slow load and a write?
          zh: 它能消除慢回源和写操作之间的竞态吗？
        answer:
          en: Only if the cache orders loads and invalidations per key. A thin wrapper over GET and SET can still store an old row after the delete.
          zh: 只有缓存按 key 给加载和失效排了序才行。如果只是把 GET 和 SET 包了一层，旧值照样可能在删除之后被回填。

  - id: write-through
    lesson: write-strategies
    sources:
      - https://docs.aws.amazon.com/amazondynamodb/latest/developerguide/DAX.consistency.html
      - https://docs.oracle.com/en/middleware/standalone/coherence/14.1.1.2206/develop-applications/caching-data-sources.html
    question:
      en: What is write-through? Does it make the cache strongly consistent?
      zh: 什么是 Write-Through？它能保证缓存强一致吗？
    points:
      - en: A write is acknowledged after both the DB and the cache
        zh: 数据库和缓存都写完，才返回成功
      - en: Reads after a write hit, but writes are slower
        zh: 写完再读能命中，但写入更慢
      - en: Concurrent writers can reach the two in different orders
        zh: 并发写到达两边的顺序可能不同
      - en: Consistency needs one cache, per-key order, no bypass, and failure handling
        zh: 强一致要求单份缓存、按 key 串行、无旁路写入，并处理中途失败
    answer:
      en: |-
        With write-through, every write goes through the cache layer, which writes the database, then its own copy, and only then acknowledges. A read just after a write is a hit, and losing the cache loses no data. I pay for two writes in latency, and I cache things that nobody may read.
        It is not strongly consistent by itself, because the two writes are not one transaction. Two writers can reach the database as v1 then v2, and the cache as v2 then v1. Or the process can die between them.
        To be consistent it needs a single cached copy, writes serialised per key, nobody bypassing it, and a way to handle failure halfway. I use it for data that is read right after it is written, and I still set a TTL.
      zh: |-
        Write-Through 是所有写操作都经过缓存层，由它先写数据库，再更新自己的副本，都完成了才返回成功。好处是写完马上读就能命中，缓存丢了也不丢数据。代价是每次写都要等两次写入，还会缓存一些没人读的数据。
        它本身并不保证强一致，因为这两次写入不在一个事务里。两个并发写，到数据库的顺序是先 v1 后 v2，到缓存却可能是先 v2 后 v1；进程也可能在两步之间崩溃。
        要做到一致，必须只有一份缓存、同一个 key 串行写入、没有人绕过它，还要处理写到一半失败的情况。我会把它用在写完马上要读的数据上，并且仍然设置 TTL。
    follow_ups:
      - question:
          en: The DB write succeeds and the cache write fails. Now what?
          zh: 写库成功，写缓存失败，怎么办？
        answer:
          en: The write has happened, so do not pretend otherwise. Delete the entry, retry that from a durable queue, and let the TTL bound the damage.
          zh: 数据已经写入，不能当作没发生。应该删除这条缓存，删不掉就通过持久化的队列重试，最后由 TTL 兜底。
      - question:
          en: Does it keep cached query results fresh?
          zh: 缓存的查询结果也会跟着更新吗？
        answer:
          en: No. It updates the entry for that key. Lists and aggregates that include the row stay old until they are invalidated or expire.
          zh: 不会。它只更新这个 key 对应的条目，包含这行数据的列表和统计结果，要等主动失效或者过期。

  - id: write-behind
    lesson: write-strategies
    sources:
      - https://docs.oracle.com/en/middleware/standalone/coherence/14.1.1.2206/develop-applications/caching-data-sources.html
      - https://www.oreilly.com/library/view/oracle-coherence-3-5/9781847196125/ch08s05.html
    question:
      en: What is write-behind, and how much can it lose?
      zh: 什么是 Write-Behind？它最多会丢多少数据？
    points:
      - en: Acknowledge from the cache, and write the DB later
        zh: 写入缓存就返回，之后再异步写库
      - en: Merging and batching cut DB writes
        zh: 合并加批量，大幅减少写库次数
      - en: A crash loses all that is unflushed, backlog included
        zh: 崩溃会丢掉所有未落库的数据，包括积压的部分
      - en: Bound the queue, and never evict a dirty entry
        zh: 队列要有上限，未落库的数据不能被淘汰
    answer:
      en: |-
        With write-behind I acknowledge as soon as the cache has the write, and a background worker updates the database later. It batches, and merges writes to one key, so a thousand increments in a second can become one update.
        Until that flush, the cache has the only copy, and a crash loses writes that I have already acknowledged. The window is not just the flush interval: it is the whole backlog. If the database has been down for ten minutes, ten minutes are at risk. So I bound the queue, slow writers when it fills, and never evict a dirty entry.
        I use it for view counts or last-seen times, not for money. To close the window I would append to a durable log before acknowledging, which gives back some of the speed.
      zh: |-
        Write-Behind 是写进缓存就返回成功，由后台任务稍后写库。它可以批量提交，还能合并同一个 key 的多次写入，一秒内的一千次自增可以变成一条更新。
        但落库之前，缓存里是唯一的一份，一旦崩溃，已经确认的写入就丢了。丢失窗口不只是写库的间隔，而是全部积压：数据库停了十分钟，这十分钟的数据就都可能丢。所以队列要有上限，满了就让写入方减速，未落库的数据也绝不能被淘汰。
        我会把它用在浏览量、最近在线时间这类数据上，不会用在资金数据上。想消除这个窗口，就得先写持久化日志再返回，这又会牺牲一部分性能。
    follow_ups:
      - question:
          en: How is group commit different?
          zh: 它和组提交有什么区别？
        answer:
          en: Group commit also batches, but acknowledges after the flush. It adds waiting, and loses no acknowledged write.
          zh: 组提交也是批量写，但刷盘之后才返回。它增加了等待，却不会丢已确认的写入。
      - question:
          en: What if the DB rejects the write?
          zh: 如果数据库拒绝了这次写入呢？
        answer:
          en: The caller has already been told that it worked. Validate beforehand, and park rejected writes with an alert, so that they do not block the queue.
          zh: 调用方早已收到成功了。所以要提前校验；被拒绝的写入单独存放并告警，别让它堵住队列。
      - question:
          en: A flush times out. Can you retry it?
          zh: 落库超时了，能重试吗？
        answer:
          en: Only if it is idempotent. Write the absolute value with a version, not "add five", and have the DB ignore older versions.
          zh: 必须幂等才行。写入带版本号的最终值，而不是“加五”，并让数据库忽略更旧的版本。

  - id: write-around
    lesson: write-strategies
    sources:
      - https://docs.aws.amazon.com/amazondynamodb/latest/developerguide/DAX.consistency.html
    question:
      en: In caching, what is write-around, and when would you choose it?
      zh: 缓存的 Write-Around 模式是什么？什么时候用它？
    points:
      - en: Writes go to the DB only; reads fill the cache
        zh: 写操作只写数据库，缓存由读操作回填
      - en: Data that nobody reads does not push out hot keys
        zh: 没人读的数据不会挤掉热点
      - en: The first read after a write misses
        zh: 写入之后的第一次读会未命中
      - en: A cached copy stays old unless it is deleted
        zh: 已有的缓存不删除，就一直是旧值
    answer:
      en: |-
        With write-around, a write goes straight to the database and puts nothing in the cache. Data enters the cache only when someone reads it.
        I choose it when most of what I write is not read soon: logs, archives, or a bulk import. Writing a million imported rows through the cache would push out the hot keys for rows that nobody wants. This way the cache holds only what has been read, and the write skips a hop.
        There are two costs. The first read of a new row is a miss, so it suits a chat message badly. And if the key was already cached, that copy stays old until its TTL ends. So for updates I also delete the entry, which is exactly the write path of cache-aside.
      zh: |-
        Write-Around 是写操作直接写数据库，不往缓存里放；数据只有被读到的时候才进入缓存。
        如果写入的数据大多不会很快被读，我就选它，比如日志、归档和批量导入。假如把导入的一百万行都写进缓存，就会为了没人要的数据挤掉真正的热点。绕过缓存之后，缓存里只有被读过的数据，写入也少了一跳。
        它有两个代价。一是新数据第一次被读时必然要查库，所以不适合聊天消息这种写完就读的场景。二是如果这个 key 已经在缓存里，旧值会一直留到 TTL 到期。所以更新数据时我还会删除缓存，这其实就是 Cache-Aside 的写法。
    follow_ups:
      - question:
          en: It only inserts new rows. Can anything be stale?
          zh: 只插入新数据，还会读到旧值吗？
        answer:
          en: Yes. A cached "not found" for that id hides the new row, and cached lists do not include it.
          zh: 会。这个 id 之前缓存的空值会把新数据挡住，已缓存的列表里也没有它。
      - question:
          en: What if that first read goes to a DB replica?
          zh: 如果第一次读走的是从库呢？
        answer:
          en: A lagging replica returns the old row, which is then cached for a whole TTL. Load recently written keys from the primary, or delete again after the lag.
          zh: 从库有延迟，就会读到旧数据，并被缓存整整一个 TTL。刚写过的 key 应该从主库回源，或者等延迟过去再删一次。

  - id: lock-granularity
    sources:
      - https://pkg.go.dev/sync
      - https://pkg.go.dev/sync/atomic
    question:
      en: Many threads share your in-memory key-value store. How do you lock it?
      zh: 多个线程共用一个内存 KV 存储，你怎么加锁？
    points:
      - en: Start with one mutex, and keep I/O outside it
        zh: 先用一把互斥锁，锁内不做 I/O
      - en: A read-write lock helps only if reads change nothing
        zh: 读操作不修改状态，读写锁才有用
      - en: Sharded locks cut contention, except on one hot key
        zh: 分段锁能减少竞争，但对单个热点 key 无效
      - en: "Immutable snapshots: no read locks, but writes copy"
        zh: 不可变快照让读无锁，但写要复制
      - en: Finer locks make cross-key operations harder
        zh: 锁越细，跨 key 的操作越难做
    answer:
      en: |-
        I start with one mutex, keep I/O outside it, and profile. If readers contend, a read-write lock lets them run together, but only when a read changes nothing, which is not true of an LRU.
        The usual next step is sharding: hash the key to one of, say, 64 maps, each with its own lock. Different keys then rarely collide, though one hot key still meets one lock. For data that is read constantly and rarely changes, such as configuration, I publish an immutable snapshot through an atomic pointer. Readers take no lock, and each write copies the map.
        Finer locking buys throughput and costs simplicity. A count, a consistent snapshot or an update of two keys now spans several locks, which I must take in a fixed order to avoid deadlock.
      zh: |-
        我先用一把互斥锁，保证锁内不做 I/O，再做性能分析。如果是读之间在竞争，可以换读写锁，但前提是读操作不修改任何状态，LRU 就不满足这一点。
        再往下通常是分段锁：按 key 的哈希分到比如 64 个 map，各有各的锁。不同的 key 很少冲突，不过单个热点 key 仍然挤在一把锁上。对配置这类读极多、写极少的数据，我用原子指针发布不可变快照，读完全不加锁，每次写复制一份。
        锁越细，吞吐越高，也越复杂。统计总数、取一致的快照、同时改两个 key，都要跨好几把锁，必须按固定顺序加锁，才不会死锁。
    follow_ups:
      - question:
          en: When would you use Go's sync.Map?
          zh: 什么时候用 Go 的 sync.Map？
        answer:
          en: When keys are written once and read often, or goroutines work on separate keys. It cannot guard a rule that spans entries, such as a size limit.
          zh: key 写一次读多次，或者各个 goroutine 操作的 key 互不相交时。跨条目的约束它管不了，比如容量上限。
      - question:
          en: A put updates a map and a log queue, each thread-safe. Is the put safe?
          zh: put 要更新索引和日志队列，两者各自线程安全，put 就安全吗？
        answer:
          en: No. With two writers the map can end at v2 and the log at v1, so a restart changes the value. Do both under the key's lock, or use one writer.
          zh: 不安全。两个并发写可能让索引停在 v2，日志却停在 v1，重启后值就变了。两步要放在同一把锁里，或者只用一个写线程。

  - id: copy-on-write
    sources:
      - https://github.com/LMDB/lmdb/blob/0158f67c14e4be93fe8ad5e6ff22f020de65f7b8/libraries/liblmdb/lmdb.h
      - https://github.com/etcd-io/bbolt/blob/10ac1b3d40f5f6dc140dc8878a0b18191936e696/README.md
    question:
      en: How do copy-on-write and shadow paging make a commit atomic without a log?
      zh: 写时复制和影子分页不用日志，怎么做到原子提交？
    points:
      - en: "Never overwrite a live page: write a copy elsewhere"
        zh: 不覆盖正在使用的页，而是另写一份
      - en: Sync the new pages, then switch the root and sync it
        zh: 新页先刷盘，再切换根指针并刷盘
      - en: A crash leaves the old version or the new, with no replay
        zh: 崩溃后不是旧版本就是新版本，无需回放
      - en: Readers get snapshots; the cost is write amplification
        zh: 读者天然拿到快照，代价是写放大
    answer:
      en: |-
        Both follow one rule: never overwrite a page that the committed state uses. Shadow paging writes changed pages to free space, builds a new page table, and switches to it. A copy-on-write B-tree does the same by copying the path from the changed leaf up to the root, and sharing the rest.
        To commit, I sync the new pages first, then write the root pointer and sync that. A crash before the switch leaves the old tree, and after it the new one, so there is nothing to replay. Readers keep the root that they started with, and get a snapshot without blocking the writer. LMDB works this way.
        The cost is write amplification: changing a few bytes rewrites several scattered pages. I like it for read-heavy stores; for many small writes I prefer a log.
      zh: |-
        两者遵守同一条规则：绝不覆盖已提交状态正在使用的页。影子分页把改动的页写到空闲位置，生成新的页表，再切换过去。写时复制的 B 树思路相同：从改动的叶子到根，整条路径复制一份，其余的页共用。
        提交时，我先把新页刷盘，再写根指针并刷盘。切换前崩溃，看到的是旧树；切换后崩溃，看到的是新树，都不需要回放。读者一直用开始时的那个根，天然得到一份快照，也不阻塞写入。LMDB 就是这么做的。
        代价是写放大：只改几个字节，也要重写好几个分散的页。读多写少我会选它；大量小写入，我更倾向于用日志。
    follow_ups:
      - question:
          en: What is the simplest version, for one small file?
          zh: 只有一个小文件，最简单的做法是什么？
        answer:
          en: Write data and checksum to one temporary file, sync it, rename it over the old one, then sync the directory.
          zh: 把数据和校验和写进同一个临时文件，刷盘，重命名覆盖旧文件，再给目录刷盘。
      - question:
          en: What if power fails while the root is being written?
          zh: 写根指针写到一半断电了呢？
        answer:
          en: Keep two root records and write them in turn, each with a transaction number and a checksum. On opening, use the newest valid one.
          zh: 保留两份根记录轮流写，各带事务号和校验和。打开时选校验通过的最新一份。
      - question:
          en: Why can one slow reader make the file grow?
          zh: 为什么一个慢读者会让文件不断变大？
        answer:
          en: Its snapshot pins old pages. They cannot be reused until it ends, so writers keep taking new ones.
          zh: 它的快照占着旧页，在它结束之前这些页不能复用，写入只好不断申请新页。

  - id: mmap
    sources:
      - https://man7.org/linux/man-pages/man2/mmap.2.html
      - https://man7.org/linux/man-pages/man2/msync.2.html
      - https://github.com/LMDB/lmdb/blob/0158f67c14e4be93fe8ad5e6ff22f020de65f7b8/libraries/liblmdb/lmdb.h
      - https://www.w3cschool.cn/doc_sqlite/sqlite-mmap.html
    question:
      en: Why do some storage engines use mmap? Is a write to mapped memory durable?
      zh: 为什么有些存储引擎用 mmap？写进映射的内存就算持久化了吗？
    points:
      - en: "It maps the page cache: no system call or copy per access"
        zh: 直接映射页缓存，每次访问省去系统调用和拷贝
      - en: A write survives a process crash, but power loss needs msync
        zh: 进程崩溃不丢，防断电则需要 msync
      - en: The kernel writes pages back at any time, in any order
        zh: 内核回写的时机和顺序都不受控制
      - en: Page faults stall, and I/O errors arrive as signals
        zh: 缺页会卡住线程，I/O 错误以信号的形式出现
    answer:
      en: |-
        With mmap, a file's pages in the kernel's page cache appear in my address space. Reading a resident page is a plain memory access, with no system call and no copy, and I need no buffer cache of my own.
        A write to a shared mapping only dirties a page. It survives my process crashing, because the kernel has it, but not a power cut until msync completes. The kernel may also write pages back earlier, in any order, so half an update can reach the disk. I still need a log or copy-on-write.
        What I give up is control. Any access can stall on a page fault, and an I/O error arrives as a signal, not a return value. So I use it for read-heavy data that mostly fits in memory, and measure the gain.
      zh: |-
        mmap 把文件在内核页缓存里的页直接映射到进程的地址空间。读一个已在内存的页就是普通的内存访问，没有系统调用，没有拷贝，也不用自己再维护一层缓存。
        写共享映射只是把页变脏。进程崩溃不会丢，因为数据在内核手里；但 msync 完成之前断电，就可能丢。内核还可能提前回写，顺序也不确定，磁盘上可能只有半次更新，所以仍然需要日志或写时复制。
        代价是失去控制：任何一次访问都可能因为缺页而卡住，I/O 错误也不是返回值，而是信号。所以我只把它用在读多写少、基本放得进内存的数据上，收益以实测为准。
    follow_ups:
      - question:
          en: Can the file be larger than RAM?
          zh: 文件可以比物理内存大吗？
        answer:
          en: Yes. Mapping takes address space, and pages load on demand. It gets slow when the working set no longer fits.
          zh: 可以。映射只占地址空间，页是按需加载的。不过常用的数据放不下时就会变慢。
      - question:
          en: Another process truncates the file. What happens?
          zh: 别的进程把文件截短了会怎样？
        answer:
          en: Touching a page beyond the new end raises SIGBUS, which kills the process by default. Changes of size must be coordinated.
          zh: 访问超出文件末尾的页会触发 SIGBUS，默认直接终止进程。所以改变文件大小必须相互协调。
      - question:
          en: Why does LMDB map its file read-only by default?
          zh: LMDB 为什么默认用只读映射？
        answer:
          en: So that a stray pointer in the application cannot corrupt the database. Reads use the map; writes use ordinary system calls.
          zh: 防止应用里的野指针写坏数据库。读走映射，写走普通的系统调用。

  - id: sharing-between-processes
    sources:
      - https://man7.org/linux/man-pages/man2/flock.2.html
      - https://man7.org/linux/man-pages/man3/pthread_mutexattr_setrobust.3.html
      - https://github.com/LMDB/lmdb/blob/0158f67c14e4be93fe8ad5e6ff22f020de65f7b8/libraries/liblmdb/lmdb.h
    question:
      en: Several processes on one machine need the same key-value store. How do you share it safely?
      zh: 同一台机器上的多个进程要共用一个 KV 存储，怎么保证安全？
    points:
      - en: An ordinary mutex does not reach across processes
        zh: 普通的互斥锁管不到别的进程
      - en: "Shared memory and a lock: fast, but a holder can die"
        zh: 共享内存加进程间锁：快，但持锁者可能崩溃
      - en: Private copies and a version number suit rare writes
        zh: 各存副本加版本号，适合写很少的场景
      - en: "One owner behind a socket: simple, at a round trip per call"
        zh: 单个进程持有数据：简单，但每次调用多一次往返
    answer:
      en: |-
        An ordinary mutex protects only one process, and each process's own copy goes stale. I see three designs.
        First, all of them map the same file and take a process-shared lock. That is fastest, but a process can die holding the lock, halfway through an update. Second, each keeps a private copy. A writer appends under a file lock and raises a shared version number; readers compare versions and load what they missed. That suits rare writes, and reads are as fresh as the last check. Third, one process owns the data, and the others ask it over a socket. Ordering is then simple, but each call costs a round trip, and the owner must stay up.
        I default to the single owner. If that is too slow, I use LMDB or SQLite before writing my own locking.
      zh: |-
        普通的互斥锁只在一个进程里有效，各进程自己的内存副本也会过时。我会考虑三种方案。
        第一种，大家映射同一个文件，用进程间共享的锁。它最快，但进程可能在持锁修改到一半时崩溃。第二种，各存一份副本，写入方在文件锁下追加数据并递增共享的版本号，读取方发现版本变了就补上增量；它适合写很少的场景，数据有多新取决于上次检查的时间。第三种，由一个进程持有数据，其他进程通过 socket 访问；顺序最容易保证，但每次调用多一次往返，这个进程也不能挂。
        我默认选第三种。性能不够时，先考虑 LMDB 或 SQLite，而不是自己写锁。
    follow_ups:
      - question:
          en: Does flock stop other processes from writing?
          zh: flock 能阻止别的进程写文件吗？
        answer:
          en: No. On a local file it is advisory, and binds only those that take it. It also belongs to the file, not the name, so lock a separate file if you replace the data by rename.
          zh: 不能。在本地文件上它是建议锁，只约束同样去加锁的进程。而且锁跟着文件而不是文件名，靠重命名替换数据时，要另用一个锁文件。
      - question:
          en: A process dies holding the lock. What happens?
          zh: 进程持锁时崩溃了会怎样？
        answer:
          en: The kernel releases a flock once its descriptors close. A shared mutex stays locked unless it is robust; then the next owner gets EOWNERDEAD. Either way, the data may need repair.
          zh: flock 会在相关的文件描述符都关闭后由内核释放。共享互斥锁会一直锁着，除非设为 robust，这时下一个持有者会收到 EOWNERDEAD。无论哪种，数据都可能需要修复。

  - id: lazy-loading
    sources:
      - https://github.com/MicrosoftDocs/architecture-center/blob/0214251e930b4fdab3bddb91beee33dbacc93c33/docs/best-practices/caching-content.md
      - https://pkg.go.dev/sync
    question:
      en: Should a key-value store load all its data from disk at startup, or load lazily?
      zh: KV 存储应该在启动时从磁盘全量加载，还是懒加载？
    points:
      - en: "Eager: slow start, more memory, predictable reads"
        zh: 全量加载：启动慢、占内存，但读延迟稳定
      - en: "Lazy: fast start, but the first access pays"
        zh: 懒加载：启动快，但首次访问慢
      - en: Load each part once, checking again under its lock
        zh: 每个分区只加载一次，拿到锁后要再检查一遍
      - en: Lazy partitions save little unless hot keys cluster
        zh: 热点不集中在少数分区，按分区懒加载就省不了多少
    answer:
      en: |-
        Loading everything makes startup time and memory grow with the data, but then every read is fast, and a damaged file shows up before I take traffic. Lazy loading starts at once and holds only what is used, but the first access pays, and errors appear in the middle of a request.
        The middle way is to load a partition on first use. Each has its own lock, and I check again after taking it, so concurrent readers load it once. This only saves work if hot keys cluster, say by user or by date. Hash partitions scatter them, so nearly all get loaded early, however skewed the traffic.
        So I load small data eagerly. For large data I load the index at startup, fetch values lazily, and warm the known hot ones in the background.
      zh: |-
        全量加载的启动时间和内存都随数据量增长，但之后每次读都快，文件损坏也能在接流量之前发现。懒加载启动快，只保留用到的数据，但首次访问慢，错误也会在处理请求时才暴露。
        折中的办法是分区，第一次用到才加载。每个分区一把锁，拿到锁后再检查一遍，保证并发读只加载一次。不过只有热点集中在少数分区时才划算，比如按用户或日期分区。按哈希分区会把热点打散，流量再倾斜，几乎所有分区也很快都会被加载。
        所以数据少我就全量加载；数据多就启动时只加载索引，value 按需读取，已知的热点在后台预热。
    follow_ups:
      - question:
          en: What is the trap in double-checked locking?
          zh: 双重检查锁有什么坑？
        answer:
          en: The first check runs outside the lock. With a plain flag that is a data race, and a reader may see the flag before the data. Use an atomic, or sync.Once.
          zh: 第一次检查在锁外面。用普通变量做标志就是数据竞争，可能先看到标志、后看到数据。要用原子变量或者 sync.Once。
      - question:
          en: The load inside sync.Once fails. Then what?
          zh: sync.Once 里的加载失败了怎么办？
        answer:
          en: Once never runs again, so a passing disk error becomes permanent. Use a mutex or singleflight, and mark the partition loaded only on success.
          zh: Once 不会再执行，一次偶发的磁盘错误就成了永久故障。应该用互斥锁或 singleflight，成功之后才标记为已加载。

  - id: crc-hmac-aead
    lesson: durability
    sources:
      - https://pkg.go.dev/hash/crc32
      - https://pkg.go.dev/crypto/hmac
      - https://pkg.go.dev/crypto/cipher#AEAD
      - https://github.com/OWASP/CheatSheetSeries/blob/master/cheatsheets/Password_Storage_Cheat_Sheet.md
    question:
      en: To protect stored data, when do you use a CRC, an HMAC or an AEAD?
      zh: 保护落盘的数据，CRC、HMAC 和 AEAD 分别用在什么时候？
    points:
      - en: A CRC detects accidents; anyone can recompute it
        zh: CRC 只能发现意外损坏，谁都能重算
      - en: An HMAC uses a key to detect tampering, but hides nothing
        zh: HMAC 靠密钥发现篡改，但不保密
      - en: An AEAD encrypts and authenticates; never reuse a nonce
        zh: AEAD 既加密又认证，nonce 绝不能重复
      - en: All three detect damage; none repairs it
        zh: 三者都只能发现问题，不能修复
    answer:
      en: |-
        It depends on the threat. A CRC catches accidents, such as a flipped bit or a torn write. It has no key, so anyone who edits the data can recompute it. An HMAC mixes in a secret key, so without that key nobody can forge a valid tag, but the data is still readable. An AEAD, such as AES-GCM, encrypts and authenticates together, provided that I never reuse a nonce with the same key.
        So log records get a CRC, a value that may be seen but not changed gets an HMAC, and tokens or personal data get an AEAD.
        The keyed ones cost me key management: the key must live apart from the data, and be rotated. And all three only detect damage. To repair it I need another copy.
      zh: |-
        这要看防的是什么。CRC 防的是意外，比如位翻转或者撕裂写。它没有密钥，改了数据的人可以自己重算一个。HMAC 加入了密钥，没有密钥就伪造不出合法的校验值，但数据本身仍然是明文。AEAD，比如 AES-GCM，同时完成加密和认证，前提是同一个密钥下 nonce 绝不重复。
        所以日志记录我用 CRC；可以被看到、但不能被修改的数据用 HMAC；登录令牌和个人信息用 AEAD。
        后两种的代价是密钥管理：密钥必须和数据分开存放，还要能轮换。另外，三者都只能发现问题，不能修复，要恢复数据还得有另一份副本。
    follow_ups:
      - question:
          en: Which one is for passwords?
          zh: 存密码该用哪一种？
        answer:
          en: None. Use a salted, deliberately slow hash, such as Argon2id or bcrypt.
          zh: 都不用。要用加盐的慢哈希，比如 Argon2id 或 bcrypt。
      - question:
          en: Why not write the data, then its CRC in another file?
          zh: 先写数据，再把 CRC 写到另一个文件，行吗？
        answer:
          en: A crash between them leaves good data that fails its check, with the old data gone. Commit both together.
          zh: 不行。两步之间崩溃，新数据配着旧 CRC，校验不过，旧数据又已经没了。两者必须一起提交。
      - question:
          en: Would you notice if two validly encrypted records were swapped?
          zh: 把两条合法的密文对调，能发现吗？
        answer:
          en: "Only if each is bound to its place: pass the record's key as associated data. Putting back an older version of the same record still passes, unless a version is kept somewhere trusted."
          zh: 默认发现不了，要把记录的 key 作为附加数据参与认证。即便如此，换回同一条记录的旧版本仍能通过校验，除非在可信的地方另存版本号。
