import { randomUUID } from 'node:crypto'
import { mkdir, open, readFile, rename, rm, writeFile } from 'node:fs/promises'
import { dirname, join, resolve } from 'node:path'
import { z } from 'zod'
import { parse } from '../input.js'
import { checkKey, type ObjectStore } from './object-store.js'

/**
 * Keeps material in a directory. Each object has a folder of its own, so deleting it also removes what a killed writer
 * left half written.
 * @example
 * import { directoryObjects } from '@journal/workflow'
 * const objects = directoryObjects('material')
 */
export function directoryObjects(path: string): ObjectStore {
  const root = resolve(parse(z.string().min(1), path, 'the path of directoryObjects'))
  const folderOf = (key: string) => join(root, checkKey(key).slice(0, 2), key)
  return {
    async put(key, bytes) {
      const folder = folderOf(key)
      const firstCreated = await mkdir(folder, { recursive: true, mode: 0o700 })
      const partial = join(folder, randomUUID())
      await writeFile(partial, bytes, { flush: true, mode: 0o600 })
      await rename(partial, join(folder, 'bytes'))
      const top = firstCreated && firstCreated.length <= root.length ? dirname(firstCreated) : root
      for (let synced = folder; synced.length > top.length; synced = dirname(synced)) await syncFolder(synced)
      await syncFolder(top)
    },
    async get(key) {
      return readFile(join(folderOf(key), 'bytes')).catch((error) => {
        if (error.code !== 'ENOENT') throw error
        return undefined
      })
    },
    delete: async (key) => rm(folderOf(key), { recursive: true, force: true }),
  }
}

async function syncFolder(path: string): Promise<void> {
  // Windows cannot sync a folder.
  if (process.platform === 'win32') return
  const folder = await open(path, 'r')
  await folder.sync().finally(() => folder.close())
}
