export { ExampleRunner } from './example-runner.mjs'
export { examplesIn } from './markdown.mjs'
export { compile } from './typescript.mjs'
export { ROOT, workspacePackages } from './workspace.mjs'
