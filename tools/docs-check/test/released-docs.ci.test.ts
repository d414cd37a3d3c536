import { execFileSync } from 'node:child_process'
import { ROOT } from '../src/workspace.js'
import { testExamples } from './examples.js'

// A program that follows a release's docs keeps working. This needs a full clone.
const RELEASED = '82722c9'

const git = (...args) => execFileSync('git', args, { cwd: ROOT, encoding: 'utf8' })
const pages = git('ls-tree', '-r', '--name-only', RELEASED)
  .split('\n')
  .filter((path) => /^(docs\/.*\.md|((packages\/[^/]+|conformance)\/)?README\.md)$/.test(path))

testExamples(pages.map((page) => [page, git('show', `${RELEASED}:${page}`)]))
