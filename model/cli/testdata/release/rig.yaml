rig: lru
