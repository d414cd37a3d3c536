import { existsSync, readFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import GithubSlugger from 'github-slugger'
import { marked } from 'marked'

function tokensOf(markdown, ...types) {
  const tokens = []
  void marked.walkTokens(marked.lexer(markdown), (token) => {
    if (types.includes(token.type)) tokens.push(token)
  })
  return tokens
}

/** The TypeScript blocks of a page. One fenced as `ts no-run` is only to be type-checked. */
export function examplesIn(markdown) {
  return tokensOf(markdown, 'code').flatMap(({ lang = '', text }) => {
    const [language, ...flags] = lang.split(/\s+/)
    if (!['ts', 'tsx', 'typescript'].includes(language)) return []
    return { code: text, extension: language === 'tsx' ? 'tsx' : 'ts', runs: !flags.includes('no-run') }
  })
}

function anchorsIn(path) {
  const slugger = new GithubSlugger()
  const plain = (token) => token.tokens?.map(plain).join('') ?? token.text
  return tokensOf(readFileSync(path, 'utf8'), 'heading').map((heading) => slugger.slug(plain(heading)))
}

/** The relative links of a page that lead to no file, or to no heading in it. */
export function brokenLinksIn(path) {
  return tokensOf(readFileSync(path, 'utf8'), 'link', 'image')
    .map(({ href }) => href)
    .filter((href) => {
      if (URL.canParse(href)) return false
      const [file, anchor] = href.split('#').map(decodeURIComponent)
      const target = file ? resolve(dirname(path), file) : path
      if (!existsSync(target)) return true
      return anchor !== undefined && target.endsWith('.md') && !anchorsIn(target).includes(anchor)
    })
}
