import { existsSync, readFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import GithubSlugger from 'github-slugger'
import { type MarkedToken, marked, type Token } from 'marked'

function tokensOf<Type extends MarkedToken['type']>(markdown: string, ...types: Type[]) {
  const tokens: Token[] = []
  void marked.walkTokens(marked.lexer(markdown), (token) => {
    if (types.includes(token.type as Type)) tokens.push(token)
  })
  return tokens as Extract<MarkedToken, { type: Type }>[]
}

export interface Block {
  language: string
  /** The words that follow the language on the fence. */
  flags: string[]
  text: string
}

export function blocksIn(markdown: string): Block[] {
  return tokensOf(markdown, 'code').map(({ lang = '', text }) => {
    const [language = '', ...flags] = lang.split(/\s+/)
    return { language, flags, text }
  })
}

export interface Example {
  code: string
  extension: 'ts' | 'tsx'
  runs: boolean
}

const IMPORT = /^import\s[^'"]*['"][^'"]+['"]$/gm

/** The example goes in a block, so that it may reuse the names of the set-up. */
function withSetup(setup: string, code: string): string {
  return [...(code.match(IMPORT) ?? []), setup, '{', code.replace(IMPORT, ''), '}'].join('\n')
}

/**
 * The TypeScript programs of a page. A block fenced as `ts no-run` is only to be type-checked, one fenced as `ts setup`
 * begins each later one, and one fenced as `ts signature` is no program.
 */
export function examplesIn(markdown: string): Example[] {
  let setup: string | undefined
  return blocksIn(markdown).flatMap(({ language, flags, text }) => {
    if (!['ts', 'tsx', 'typescript'].includes(language) || flags.includes('signature')) return []
    const code = setup === undefined ? text : withSetup(setup, text)
    if (flags.includes('setup')) setup = text
    return { code, extension: language === 'tsx' ? 'tsx' : 'ts', runs: !flags.includes('no-run') }
  })
}

function anchorsIn(markdown: string): string[] {
  const slugger = new GithubSlugger()
  const plain = (token: Token): string =>
    'tokens' in token && token.tokens ? token.tokens.map(plain).join('') : 'text' in token ? token.text : ''
  return tokensOf(markdown, 'heading').map((heading) => slugger.slug(plain(heading)))
}

/** The relative links of a page that lead to no file, or to no heading in it. */
export function brokenLinksIn(path: string): string[] {
  const links = tokensOf(readFileSync(path, 'utf8'), 'link', 'image').map(({ href }) => href)
  const anchors = new Map<string, string[]>()
  return [...new Set(links)].filter((href) => {
    if (URL.canParse(href)) return false
    const [file, anchor] = href.split('#').map(decodeURIComponent)
    const target = file ? resolve(dirname(path), file) : path
    if (!existsSync(target)) return true
    if (anchor === undefined || !target.endsWith('.md')) return false
    if (!anchors.has(target)) anchors.set(target, anchorsIn(readFileSync(target, 'utf8')))
    return !anchors.get(target)?.includes(anchor)
  })
}
