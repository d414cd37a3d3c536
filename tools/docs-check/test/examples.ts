import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { exampleProject } from '../src/example-project.js'
import { ExampleRunner } from '../src/example-runner.js'
import { blocksIn, examplesIn } from '../src/markdown.js'

/** Adds tests that type-check and run the examples of these pages, each given as its path and its text. */
export function testExamples(pages) {
  const groups = pages.flatMap(([page, text]) => {
    const examples = examplesIn(text).map((example, index) => ({
      ...example,
      title: `${page}, example ${index + 1}`,
      stem: `${page.replaceAll(/\W/g, '-')}-${index + 1}`,
    }))
    // A page with a set-up has dozens of small examples, which share one process to save time.
    if (blocksIn(text).some(({ flags }) => flags.includes('setup')))
      return [{ title: `each example of ${page}`, examples }]
    return examples.map((example) => ({ title: example.title, examples: [example] }))
  })
  const all = groups.flatMap(({ examples }) => examples)
  const isAbout = (examples, error) => examples.some(({ stem }) => error.startsWith(`${stem}.`))
  const runner = new ExampleRunner()
  let project

  beforeAll(async () => {
    project = await exampleProject(all.map(({ stem, extension, code }) => [`${stem}.${extension}`, code]))
  })

  afterAll(async () => {
    await runner.stop()
    await project?.remove()
  })

  test('the compiler reports nothing outside the examples', () => {
    expect(project.errors.filter((error) => !isAbout(all, error))).toEqual([])
  })

  for (const { title, examples } of groups) {
    const scripts = examples.filter(({ runs }) => runs).map(({ stem }) => `${stem}.js`)
    test(`${title} ${scripts.length > 0 ? 'type-checks and runs' : 'type-checks'}`, async () => {
      expect(project.errors.filter((error) => isAbout(examples, error))).toEqual([])
      if (scripts.length > 0) await runner.run(...scripts.map((script) => join(project.folder, script)))
    })
  }
  return all
}
