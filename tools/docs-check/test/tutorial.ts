import { expect, onTestFinished } from 'vitest'
import { Tutorial } from '../src/tutorial.js'

/** Runs the tutorial's commands in order, and checks each output that the page shows. */
export async function followTutorial() {
  const tutorial = await Tutorial.create()
  onTestFinished(() => tutorial.project.remove())
  expect(tutorial.project.errors).toEqual([])
  expect(tutorial.steps).not.toEqual([])
  for (const { command, output } of tutorial.steps) {
    const printed = await tutorial.run(command)
    if (output) expect(printed, command).toBe(output)
  }
  return tutorial
}
