topic: hot-keys
cards:
  - id: rebuild
    lesson: rebuild
    points:
      - en: Singleflight makes one query a server; a Redis lock, one in all.
        zh: singleflight 每个实例查一次，Redis 锁全局只查一次。
      - en: With either, readers wait for the load.
        zh: 这两种做法，请求都得等回源完成。
      - en: "Logical expiry serves the old row while it refreshes: no waiting."
        zh: 逻辑过期先返回旧值、后台刷新，不用等。
      - en: Early refresh serves nothing overdue, but needs steady traffic.
        zh: 概率提前刷新不返回过期数据，但要求流量持续。
      - en: "Neither refresh survives a delete or an eviction: keep singleflight."
        zh: key 被删除或淘汰时两种刷新都没用，要保留 singleflight。

  - id: detached-load
    lesson: hardening
    question:
      en: Many requests share one database load through singleflight, and the first caller cancels. What happens to the others?
      zh: 很多请求通过 singleflight 共用一次回源，第一个请求被取消了，其他请求会怎样？
    answer:
      en: |-
        If the load runs on the first caller's context, it is cancelled too. Every waiter gets that error, though their own deadlines are fine, and nothing is cached. One impatient client has failed the whole crowd.
        The load belongs to all of them, so I detach it. In Go I use `context.WithoutCancel`, which keeps values such as the trace id, and then add a timeout of its own. Without that, one hung query would block the key for everyone. Each caller waits for the result or its own context, whichever ends first.
        The cost is that a load can go on after everyone has left. I accept that, because it still fills the cache, and I cap how many loads run at once.
      zh: |-
        如果回源用的是第一个请求的 context，它也会跟着被取消。所有等待者都会收到这个错误，哪怕它们自己并没有超时，缓存也没填上。一个客户端断开，就连累了一整批请求。
        这次回源是大家共用的，所以要把它独立出来。在 Go 里我用 `context.WithoutCancel`，保留链路追踪之类的值，再单独加一个超时，否则一条卡死的查询会一直堵住这个 key。每个调用方同时等结果和自己的 context，哪个先到就返回。
        代价是请求都走光了，回源可能还在跑。这可以接受，因为它仍会回填缓存，再限制一下回源并发就行。
    points:
      - en: On the leader's context, one cancellation fails every waiter.
        zh: 沿用第一个请求的 context，它一取消，等待者全部失败。
      - en: Detach the load from its caller, keeping the context's values.
        zh: 让回源脱离调用方，只保留 context 里的值。
      - en: Give the load a timeout of its own.
        zh: 给回源单独设置超时。
      - en: Each caller can still leave at its own deadline.
        zh: 每个调用方仍可按自己的期限提前返回。
      - en: A load can outlive its callers, so cap concurrent loads.
        zh: 回源可能比调用方活得久，所以要限制并发。
    follow_ups:
      - question: {en: "The load itself fails. Should every waiter retry?", zh: 回源本身失败了，等待者要各自重试吗？}
        answer:
          en: "Not straight at the database: that brings the crowd back. Retry through singleflight, with backoff, or serve an old value."
          zh: 不能各自直接查库，那等于又击穿一次。重试也要经过 singleflight 并且退避，或者先返回旧值。
      - question: {en: "What must the flight's key include?", zh: 合并回源用的 key 要包含什么？}
        answer:
          en: Everything that changes the result. If the load reads a tenant from the context and the key omits it, waiters get the leader's data.
          zh: 所有影响结果的参数。如果回源从 context 里取租户，key 里却没有，等待者就会拿到别人的数据。

  - id: locks
    lesson: locks
    points:
      - en: "Take it in one command: SET with NX, PX and a random token."
        zh: 一条命令加锁：SET 带 NX、PX 和唯一标识。
      - en: Release on every path, checking the token in the same step, as Lua can.
        zh: 每条路径都要解锁，校验唯一标识和删除要一步完成，比如用 Lua。
      - en: A watchdog, as in Redisson, renews it when the work can outlast the TTL.
        zh: 业务可能超过 TTL 时，用看门狗续期，比如 Redisson。
      - en: A frozen process or a failover can still give two holders.
        zh: 进程卡住或故障转移，仍可能出现两个持有者。
      - en: For correctness, add fencing or use the database's transactions.
        zh: 事关正确性，就加 fencing 或者用数据库事务。

  - id: lock-fencing
    lesson: locks
    question:
      en: You hold a Redis lock, and the work outlasts its TTL. Is renewing the lock enough?
      zh: 用 Redis 分布式锁时，业务还没做完，锁就要过期了。自动续期够不够？
    answer:
      en: |-
        A watchdog, such as Redisson's, extends the TTL, say each time a third of it has passed, with a script that first checks my token. So the TTL can be short, for crashes, while a slow holder keeps its lock. If a renewal fails, I stop the work.
        That is not enough for safety. When the whole process pauses, the watchdog pauses too. The lock expires, someone else takes it, and then I wake up and write. Checking first does not help, because I can pause right after the check.
        So each grant carries a rising number, a fencing token, which I send with every write. The store refuses any number below the highest it has seen. The cost is that the store must do that check, atomically with the write.
      zh: |-
        Redisson 那样的看门狗会定期续期，比如每过三分之一个 TTL 一次，续期脚本先确认唯一标识还是自己的。这样 TTL 可以设短，崩溃后能尽快解锁，慢的持有者又不会丢锁。续期失败就停止业务。
        但这还不能保证安全。整个进程卡住时，看门狗也一起卡住；锁过期后被别人拿走，我醒来却还会继续写。写之前先检查也没用，因为可能刚检查完就卡住。
        所以每次加锁都要发一个递增的 fencing 编号，每次写都带上它，存储方见过更大的编号就拒绝。代价是存储方必须配合，而且校验和写入得是原子的。
    points:
      - en: A watchdog renews a short TTL, after checking the token.
        zh: 看门狗校验唯一标识之后，给较短的 TTL 续期。
      - en: A paused process loses the lock without knowing.
        zh: 进程卡住时，会在不知情的情况下丢锁。
      - en: Checking before the write leaves the same gap.
        zh: 写之前先检查，仍有同样的空档。
      - en: "Fencing: a rising number with each grant; the store refuses lower ones."
        zh: fencing：每次加锁发递增编号，存储方拒绝更小的。
      - en: The store must check and write atomically.
        zh: 存储方的校验和写入必须是原子的。
    follow_ups:
      - question: {en: "Why can't the lock's random token do the fencing?", zh: 锁里的唯一标识为什么不能当 fencing 编号？}
        answer:
          en: It says who, but not who came later. The store needs an order, from a counter that never goes back, even after a failover.
          zh: 它只能说明是谁，说明不了谁先谁后。存储方需要的是顺序，而且发号器在故障转移后也不能回退。
      - question: {en: "The holder is stuck in a loop, but its watchdog runs. What then?", zh: 业务陷入死循环，看门狗却还在续期，怎么办？}
        answer:
          en: Nobody else ever gets the lock. Put a deadline on the work, and stop renewing when it passes.
          zh: 别人就永远拿不到锁了。要给业务设总时限，到点就停止续期。

  - id: redlock
    lesson: failover
    sources:
      - https://github.com/redis/docs/blob/2c22a679db491f9cf10e3f75bf592d52bb8dd21e/content/develop/use/patterns/distributed-locks.md
    question:
      en: How does Redlock work, and would you use it?
      zh: Redlock 的原理是什么？你会用它吗？
    answer:
      en: |-
        Replication is asynchronous, so a failover can lose a lock. Redlock uses independent primaries instead, usually five. I set the same key and random token on each, with a short timeout. I hold the lock only if a majority agreed before the TTL ran out, and only for the time that is left, less a margin for clock drift. Otherwise I release it on all of them, and retry after a random delay.
        It assumes that clocks run at about the same rate, and that I finish in time. A clock jump or a long pause can still give two holders.
        So for a cache rebuild I use one Redis, which is cheaper. Where correctness matters, I need fencing, with or without Redlock.
      zh: |-
        主从复制是异步的，故障转移可能丢锁。Redlock 改用多个互相独立的主节点，通常是五个。用同一个 key 和唯一标识向每个节点加锁，每次请求的超时都很短。只有多数节点成功、总耗时又小于 TTL，才算拿到锁；有效期是 TTL 减去耗时，再扣掉时钟漂移的余量。失败就在所有节点上解锁，随机等一会儿再试。
        它假设各节点的时钟走得差不多快，并且业务能在有效期内做完。时钟跳变或者进程长时间卡住，仍可能出现两个持有者。
        所以重建缓存我只用单个 Redis，成本低。事关正确性时，不管用不用 Redlock，都要加 fencing。
    points:
      - en: It answers the lock that an asynchronous failover loses.
        zh: 它针对的是异步复制下故障转移丢锁的问题。
      - en: Lock a majority of independent primaries, within the TTL.
        zh: 在 TTL 之内，锁住多数独立的主节点。
      - en: It is valid for the time left; on failure, release on every node.
        zh: 有效期只是剩余的时间；失败要在所有节点上解锁。
      - en: A clock jump or a long pause can still give two holders.
        zh: 时钟跳变或长时间卡顿，仍可能出现两个持有者。
      - en: One Redis does for saving work; correctness needs fencing.
        zh: 只为避免重复工作，单个 Redis 就够；要正确性就得加 fencing。
    follow_ups:
      - question: {en: "Why release on nodes where the SET seemed to fail?", zh: 为什么加锁失败的节点也要去解锁？}
        answer:
          en: The SET may have worked, and only its reply been lost. The token check makes a needless release harmless.
          zh: SET 可能其实成功了，只是应答丢了。解锁会校验唯一标识，多解一次也没有害处。
      - question: {en: "I locked three of five nodes, and one of them restarts empty. Is the lock safe?", zh: 五个节点锁住了三个，其中一个重启后数据丢了，锁还安全吗？}
        answer:
          en: No. With the two that I never locked, it makes a majority for someone else. Sync every write to disk, or keep a crashed node out for longer than the longest TTL.
          zh: 不安全，它加上没锁住的那两个，别人又能凑成多数。要么每次写都刷盘，要么延迟重启，等最长的 TTL 过去再让它加入。

  - id: hot-key
    lesson: hot-key
    points:
      - en: One key lives on one node, which saturates even though reads hit.
        zh: 一个 key 只在一个节点上，全部命中也会把它打满。
      - en: Some are known ahead; find the rest by counting in a client or proxy.
        zh: 有些可以预知，其余的在客户端或代理层计数发现。
      - en: "Keep a local replica: hot keys only, small, with a very short TTL."
        zh: 用本地副本：只放热点，容量小，TTL 很短。
      - en: Servers can disagree for that TTL, which a broadcast shortens.
        zh: 实例之间在这个 TTL 内可能不一致，广播能缩短它。
      - en: Read replicas or copied keys also work, but writes must reach them all.
        zh: 从节点或多个 key 副本也行，但每次写都要照顾到全部。

  - id: redisson
    lesson: locks
    sources:
      - https://github.com/mrniko/redisson/wiki/8.-distributed-locks-and-synchronizers
    question:
      en: How does Redisson's Redis lock work? What makes it reentrant, and when does its watchdog run?
      zh: Redisson 的分布式锁是怎么实现的？怎么做到可重入？看门狗什么时候生效？
    answer:
      en: |-
        The lock is a Redis hash, changed only by Lua scripts. Its field names the holder, by client id and thread id, and its value is a count. If the same thread locks again, the count goes up, and each unlock takes one off. That makes it reentrant. At zero the key is deleted, and a published message wakes the waiters.
        If I give no lease time, the lock gets a TTL of 30 seconds, and a watchdog renews it every ten while I hold it. If I do give one, there is no watchdog, and the lock ends on time, finished or not.
        It is still one key on one primary. A long pause stops the watchdog too, and a failover can lose the key, so where correctness matters I add fencing.
      zh: |-
        锁是 Redis 里的一个 Hash，加锁和解锁都由 Lua 脚本完成。字段是持有者的唯一标识，由客户端 id 和线程 id 组成，值是加锁次数。同一个线程再次加锁，次数加一，每解锁一次减一，这就是可重入。减到零才删除 key，并发布消息唤醒等待者。
        加锁时不指定 leaseTime，锁的 TTL 默认是 30 秒，持有期间看门狗每 10 秒续期一次。指定了就没有看门狗，到点就释放，不管业务有没有做完。
        它终究只是一个主节点上的一个 key。进程长时间卡住，看门狗也会停；故障转移还可能丢锁。所以事关正确性时，我还会加 fencing。
    points:
      - en: A hash from holder to count, changed by Lua scripts.
        zh: 锁是一个 Hash，记录持有者和次数，由 Lua 脚本修改。
      - en: The same thread raises the count; at zero the key is deleted.
        zh: 可重入：同一线程再加锁就加一，减到零才删除。
      - en: The watchdog renews a 30 s TTL, only if no lease time is given.
        zh: 看门狗给 30 秒的 TTL 续期，前提是没指定 leaseTime。
      - en: A pause or a failover can still give two holders.
        zh: 进程卡住或故障转移，仍可能出现两个持有者。
    follow_ups:
      - question:
          en: Why does a lock need to be reentrant?
          zh: 锁为什么需要可重入？
        answer:
          en: A method that holds it may call another that takes it. With plain SET NX, the thread would wait for itself.
          zh: 持锁的方法可能调用另一个也要加锁的方法。用普通的 SET NX，线程就会自己等自己。
      - question:
          en: A thread locks twice, and unlocks once. What happens?
          zh: 一个线程加锁两次，只解锁一次，会怎样？
        answer:
          en: The count stays at one, so the watchdog can go on renewing it, and nobody else gets it. Pair each lock with an unlock in a finally block.
          zh: 次数停在一，看门狗可能一直续期，别人就拿不到锁。每次加锁都要在 finally 里对应一次解锁。
