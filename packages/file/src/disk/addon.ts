import { basename, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { nothingChanged, reasonOf } from '@journal/core/store'
import { codeOf } from '../failures.js'

/** The native half of `fs-native-extensions`, whose version is pinned. Its JavaScript half does not survive a bundler. */
export interface Addon {
  /** Throws `EAGAIN` if another holds the lock. */
  tryLock(fd: number, offset: number, length: number, exclusive: boolean): void
  unlock(fd: number, offset: number, length: number): void
  swapSync(one: string, other: string): void
}

// A bundler takes each of these for an asset, copies it to its output, and puts the copy's address here.
const BUNDLED: Record<string, () => URL> = {
  'darwin-arm64': () =>
    new URL('fs-native-extensions/prebuilds/darwin-arm64/fs-native-extensions.node', import.meta.url),
  'darwin-x64': () => new URL('fs-native-extensions/prebuilds/darwin-x64/fs-native-extensions.node', import.meta.url),
  'linux-arm64': () => new URL('fs-native-extensions/prebuilds/linux-arm64/fs-native-extensions.node', import.meta.url),
  'linux-x64': () => new URL('fs-native-extensions/prebuilds/linux-x64/fs-native-extensions.node', import.meta.url),
  'win32-arm64': () => new URL('fs-native-extensions/prebuilds/win32-arm64/fs-native-extensions.node', import.meta.url),
  'win32-x64': () => new URL('fs-native-extensions/prebuilds/win32-x64/fs-native-extensions.node', import.meta.url),
}

let loaded: Addon | undefined

/** Loads on first use, so that a build, or a program that opens another store, needs no binary. */
export function addon(): Addon {
  if (loaded) return loaded
  // Deno loads it, and then ends the process at the first lock for want of a libuv function.
  if ('Deno' in globalThis) {
    throw nothingChanged("The file store's locks do not work on Deno.", 'Use @journal/sqlite, or run on Node or Bun.')
  }
  try {
    return (loaded = load())
  } catch (cause) {
    throw nothingChanged(
      `The file store's locks cannot be loaded on ${process.platform}-${process.arch} (${reasonOf(cause).split('\n')[0]}).`,
      'They need Linux with glibc (not Alpine), macOS or Windows, and fs-native-extensions installed beside a bundle. ' +
        'Elsewhere, use @journal/sqlite.',
      { cause },
    )
  }
}

function load(): Addon {
  // Bundlers follow an imported `createRequire`, and leave this one alone.
  const require = process.getBuiltinModule('node:module').createRequire(import.meta.url)
  const platform = `${process.platform}-${process.arch}`
  try {
    // The library's own loader takes ten times as long to find this file.
    return require(`fs-native-extensions/prebuilds/${platform}/fs-native-extensions.node`)
  } catch (error) {
    const url = codeOf(error) === 'MODULE_NOT_FOUND' && BUNDLED[platform]?.()
    if (!url) throw error
    if (url.protocol === 'file:') return require(fileURLToPath(url.href))
    // With webpack, Next.js gives a browser's address, and keeps the server's copy here.
    return require(join(process.cwd(), '.next/server/chunks/static/media', basename(url.pathname)))
  }
}
