import { watch } from 'node:fs'
import { mkdir, open as openFile } from 'node:fs/promises'
import { join } from 'node:path'
import { claimIds, fromLines, toLines, toRow } from './rows.mjs'
import { Wakeups } from './wakeups.mjs'

const CHUNK_BYTES = 1 << 20

export const prepare = ({ path }) => mkdir(path)

/** One JSON Lines file a thread, one write and one fdatasync an append. A position is a byte offset. */
export function open({ path: directory }, { observed }) {
  const files = []
  const wakeups = new Wakeups()
  const watcher = observed && watch(directory, (_, name) => wakeups.wake(name))

  async function thread(name) {
    const file = await openFile(join(directory, name), 'a+')
    files.push(file)
    let ids

    const head = async () => (await file.stat()).size

    async function read(each, offset = 0) {
      let partial = Buffer.alloc(0)
      for (const end = await head(); offset < end; ) {
        const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, end - offset))
        const { bytesRead } = await file.read(chunk, 0, chunk.length, offset)
        offset += bytesRead
        const bytes = Buffer.concat([partial, chunk.subarray(0, bytesRead)])
        partial = bytes.subarray(bytes.lastIndexOf('\n') + 1)
        each(fromLines(bytes.toString('utf8', 0, bytes.length - partial.length)))
      }
      return offset - partial.length
    }

    async function append(events) {
      if (!ids) {
        ids = new Set()
        await read((stored) => stored.map(({ eventId }) => ids.add(eventId)))
      }
      const rows = events.map(toRow)
      const lines = toLines(rows, ids.size)
      claimIds(ids, rows)
      await file.write(lines)
      await file.datasync()
    }

    return { append, read, head, observe: (each, signal) => wakeups.follow(name, read, each, signal) }
  }

  async function close() {
    if (watcher) watcher.close()
    await Promise.all(files.map((file) => file.close()))
  }

  return { thread, close }
}
