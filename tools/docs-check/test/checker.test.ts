import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { ExampleRunner } from '../src/example-runner.js'
import { brokenLinksIn, examplesIn } from '../src/markdown.js'
import { compile } from '../src/typescript.js'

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

test('a set-up begins each later example, and a signature is none', () => {
  const page = ['```ts setup', 'a', '```', '```ts signature', 'b', '```', '```ts', "import c from 'c'", 'd', '```']
  expect(examplesIn(page.join('\n')).map(({ code }) => code)).toEqual(['a', "import c from 'c'\na\n{\n\nd\n}"])
})

test('of several examples in one process, a later one that throws fails the run', async () => {
  const [good, bad] = [await folderWith('a.js', ''), await folderWith('b.js', 'throw new Error("planted")')]
  await expect(new ExampleRunner().run(join(good, 'a.js'), join(bad, 'b.js'))).rejects.toThrow('planted')
})
