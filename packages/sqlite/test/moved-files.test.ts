import { execFileSync } from 'node:child_process'
import { chmodSync, copyFileSync, renameSync, rmSync, statSync, symlinkSync, utimesSync } from 'node:fs'
import { dirname } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { NOTE, openDatabase, openJournal, openStore, temporaryPath, writtenFile } from './fixtures.js'

const LOST = { code: 'STORE_UNAVAILABLE', temporary: false, message: expect.stringContaining('moved or replaced') }

const lengthOf = async (path) => (await openJournal(path).thread.read().toArray()).events.length

const MISHAPS = {
  'the file is deleted': (path) => rmSync(path),
  'its log is deleted': (path) => rmSync(`${path}-wal`),
  'its shared memory is deleted': (path) => rmSync(`${path}-shm`),
  'a backup is copied over the file': async (path) => execFileSync('cp', [await writtenFile(), path]),
  'the file is moved': (path) => renameSync(path, `${path}.old`),
  'its directory is moved': (path) => renameSync(dirname(path), dirname(temporaryPath())),
}

test.each(Object.keys(MISHAPS))('no write or read succeeds once %s', async (mishap) => {
  for (const open of [(path) => path, openDatabase]) {
    const path = temporaryPath()
    const { thread } = openJournal(open(path), { onWarning() {} })
    await thread.append([NOTE])
    // Long enough for the store to start trusting the directory's time.
    await sleep(40)
    await thread.append([NOTE])
    await MISHAPS[mishap](path)
    await expect(thread.append([NOTE])).rejects.toMatchObject(LOST)
    await expect(thread.read().toArray()).rejects.toMatchObject(LOST)
  }
})

test('no write succeeds once the link that was opened leads to another file', async () => {
  const link = temporaryPath()
  symlinkSync(await writtenFile(), link)
  const { thread } = openJournal(link)
  await thread.append([NOTE])
  await sleep(40)
  await thread.append([NOTE])
  rmSync(link)
  symlinkSync(await writtenFile(), link)
  await expect(thread.append([NOTE])).rejects.toMatchObject(LOST)
})

test.each(['a write', 'closing'])('a backup moved over the file stays as it is, when %s notices', async (noticer) => {
  const path = await writtenFile()
  copyFileSync(path, `${path}.backup`)
  const { journal, thread } = openJournal(path)
  await thread.append([NOTE, NOTE])
  renameSync(path, `${path}.old`)
  renameSync(`${path}.backup`, path)
  if (noticer === 'a write') await thread.append([NOTE]).catch(() => {})
  else await journal.close()
  expect(await lengthOf(`${path}.old`)).toBe(3)
  await journal.close()
  expect(await lengthOf(path)).toBe(1)
})

test('an idle store empties its log soon after a backup is moved over the file', async () => {
  const path = await writtenFile()
  copyFileSync(path, `${path}.backup`)
  await openJournal(path).thread.append([NOTE, NOTE])
  await sleep(40)
  renameSync(`${path}.backup`, path)
  await expect.poll(() => statSync(`${path}-wal`).size, { timeout: 10_000 }).toBe(0)
})

test.each(['a write', 'closing'])('a copy over the file is warned of, when %s notices', async (noticer) => {
  const path = await writtenFile()
  copyFileSync(path, `${path}.backup`)
  const warnings = []
  const { journal, thread } = openJournal(path, { onWarning: ({ code }) => warnings.push(code) })
  await thread.append([NOTE])
  openDatabase(path).pragma('wal_checkpoint(TRUNCATE)')
  await sleep(20)
  await thread.append([NOTE])
  await sleep(20)
  execFileSync('cp', [`${path}.backup`, path])
  if (noticer === 'a write') await expect(thread.append([NOTE])).rejects.toMatchObject(LOST)
  await journal.close()
  expect(warnings).toEqual(['JOURNAL_FILE_OVERWRITTEN'])
})

test('a change of only the time or the mode of the file stops nothing', async () => {
  const path = await writtenFile()
  const { thread } = openJournal(path)
  for (const change of [
    () => utimesSync(path, 1, 1),
    () => execFileSync('touch', [path]),
    () => chmodSync(path, 0o600),
  ]) {
    await thread.append([NOTE])
    change()
    await sleep(10)
  }
  await expect(thread.append([NOTE])).resolves.toMatchObject({ cursor: { sequenceNumber: 5 } })
})

test("another connection's checkpoints are not taken for an overwrite", async () => {
  const path = await writtenFile()
  const { thread } = openJournal(path)
  const other = openDatabase(path)
  for (const mode of ['PASSIVE', 'PASSIVE', 'FULL', 'RESTART', 'TRUNCATE', 'PASSIVE']) {
    await thread.append([NOTE])
    await sleep(10)
    other.pragma(`wal_checkpoint(${mode})`)
  }
  other.exec('VACUUM; PRAGMA wal_checkpoint')
  await expect(thread.append([NOTE])).resolves.toMatchObject({ cursor: { sequenceNumber: 8 } })
})

test('a feed that is ahead of a restored backup misses no later change', async () => {
  const path = temporaryPath()
  const keyOf = (threadId) => ({ namespace: '', sessionId: 's', threadId })
  const write = ({ append }, ...names) =>
    Promise.all(names.map((name) => append(['x'], { key: keyOf(name), header: '' })))
  const first = await openStore(path)
  await write(first, 'a')
  openDatabase(path).exec(`VACUUM INTO '${path}.backup'`)
  await write(first, 'b', 'c')
  const { token: after } = await first.store.listChanges({ limit: 9 }, 9000)

  const restored = await openStore(`${path}.backup`)
  expect(await restored.store.listChanges({ after, limit: 9 }, 9000)).toBeUndefined()
  await sleep(2)
  await write(restored, 'd', 'e', 'f')
  const { entries } = await restored.store.listChanges({ after, limit: 9 }, 9000)
  expect(entries.map(({ key }) => key.threadId)).toEqual(['d', 'e', 'f'])
})
