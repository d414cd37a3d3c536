import { mkdir, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { REFERENCE, readModules, renderReference } from './reference.js'

const pages = renderReference(readModules())
await rm(REFERENCE, { recursive: true, force: true })
await mkdir(REFERENCE)
for (const [file, text] of pages) await writeFile(join(REFERENCE, file), text)
