import { workspacePackages } from '@journal/docs-check'

export const publishedPackages = (root) => workspacePackages(root).filter(({ manifest }) => !manifest.private)

/** What a user imports, such as `@journal/core` and `@journal/core/store`. */
export const entryPointsOf = ({ name, exports = {} }) =>
  Object.keys(exports)
    .filter((path) => !path.endsWith('.json'))
    .map((path) => name + path.slice(1))
