export { ExampleRunner } from './example-runner.js'
export { examplesIn } from './markdown.js'
export { compile } from './typescript.js'
export { ROOT, workspacePackages } from './workspace.js'
