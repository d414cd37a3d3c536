import { test } from 'vitest'
import { followTutorial } from './tutorial.js'

test('the tutorial type-checks, and its commands print what it says', async () => {
  await followTutorial()
})
