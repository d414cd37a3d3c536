import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { ExampleRunner } from '../src/example-runner.mjs'
import { brokenLinksIn, examplesIn } from '../src/markdown.mjs'
import { compile } from '../src/typescript.mjs'

async function folderWith(name, text) {
  const folder = await mkdtemp(join(tmpdir(), 'journal-checker-'))
  onTestFinished(() => rm(folder, { recursive: true }))
  await writeFile(join(folder, name), text)
  return folder
}

test('TypeScript blocks are found, inside lists too, and no-run is honoured', () => {
  const page = ['```sh', 'a', '```', '- item', '  ```ts', '  b', '  ```', '', '```tsx no-run', 'c', '```'].join('\n')
  expect(examplesIn(page)).toEqual([
    { code: 'b', extension: 'ts', runs: true },
    { code: 'c', extension: 'tsx', runs: false },
  ])
})

test('a link to a missing file or heading is broken', async () => {
  const page = '# The `read` call\n[a](a.md#the-read-call) [b](#gone) [c](gone.md) [d](https://example.com)'
  expect(brokenLinksIn(join(await folderWith('a.md', page), 'a.md'))).toEqual(['#gone', 'gone.md'])
})

test('an error that only strict mode finds is reported under its file', async () => {
  const folder = await folderWith('a.ts', 'const text: string = null')
  expect(await compile(folder, ['a.ts'], { skipLibCheck: true })).toEqual([expect.stringMatching(/^a\.ts.*TS2322/)])
})

test('an example that throws fails with its error', async () => {
  const folder = await folderWith('a.js', 'throw new Error("planted")')
  await expect(new ExampleRunner().run(join(folder, 'a.js'))).rejects.toThrow('planted')
})
