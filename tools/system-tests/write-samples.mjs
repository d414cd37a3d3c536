// Writes a sample of each durable format, or of those named, to samples/<this version>.
import { mkdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { createStorage, DURABLE_KINDS, openJournal } from '@journal/stores'
import { describeContent, writeSampleContent } from './src/samples/content.mjs'
import { FORMATS, readJson, writeJson } from './src/samples/formats.mjs'

const { version } = await readJson(new URL('../../packages/core/package.json', import.meta.url))
const named = process.argv.slice(2)

for (const kind of named.length > 0 ? named : DURABLE_KINDS) {
  const { location, dispose } = await createStorage(kind, { ownServer: true })
  const journal = await openJournal(location)
  await writeSampleContent(journal)
  const expected = await describeContent(journal)
  await journal.close()

  const folder = join(import.meta.dirname, 'samples', version, kind)
  await rm(folder, { recursive: true, force: true })
  await mkdir(folder, { recursive: true })
  await FORMATS[kind].save(location, folder)
  await writeJson(join(folder, 'expected.json'), expected)
  await dispose()
  console.log(`Wrote ${folder}`)
}
