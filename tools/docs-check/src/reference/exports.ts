import * as ast from 'typescript/ast'
import {
  type Checker,
  SignatureKind,
  SymbolFlags,
  type Symbol as TsSymbol,
  type Type,
  TypeFormatFlags,
} from 'typescript/sync'
import { type Comment, commentOf } from './comment.js'

export interface Field {
  name: string
  type: string
  text: string
}

/** The fields of a parameter. */
interface Parameter {
  name: string
  type: string
  fields: Field[]
}

export interface Call {
  name: string
  signature: string
  comment: Comment
  parameters: Parameter[]
}

export type Export = { name: string; comment: Comment } & (
  | { kind: 'function'; calls: Call[] }
  | { kind: 'class'; calls: Call[]; fields: Field[] }
  | { kind: 'error'; code: string | undefined; fields: Field[] }
  | { kind: 'value' | 'type'; definition: string; fields: Field[] }
)

const oneLine = (text: string) =>
  text
    .replace(/\/\*\*[^]*?\*\//g, '')
    .replace(/(?<=[\w\])}>'])\n\s*(?=(readonly )?\w+\??[:(])/g, '; ')
    .replace(/\s+/g, ' ')
    .replace(/([(<]) |,? ([)>])/g, '$1$2')

/** Every optional value takes `undefined`, so saying it is noise. */
const withoutUndefined = (type: string) => type.replace(/ \| undefined$/, '').replace(/^\((\(.*=>.*)\)$/, '$1')
/** A destructured parameter has no name, so it gets the last word of its type's. */
const nameFor = (type = '') => /^(?:Pick<|Omit<)?\w*([A-Z][a-z]+)/.exec(type)?.[1]?.toLowerCase() ?? 'options'
const isOurs = (node: ast.Node | undefined) => !!node && !node.getSourceFile().fileName.includes('/node_modules/')
const declarationOf = (symbol: TsSymbol): ast.Node | undefined => symbol.declarations[0]?.resolve()

/** Reads what a module exports, through the compiler's API. */
export class ExportReader {
  readonly #checker: Checker

  constructor(checker: Checker) {
    this.#checker = checker
  }

  /** Only what is declared under `folder`, so a name that another package lends is described once. */
  exportsOf(module: ast.SourceFile, folder: string): Export[] {
    return this.#checker.getExportsOfModule(this.#checker.getSymbolAtLocation(module)!).flatMap((exported) => {
      const isAlias = ast.isExportSpecifier(declarationOf(exported)!)
      const symbol = isAlias ? this.#checker.getAliasedSymbol(exported) : exported
      const node = declarationOf(symbol)!
      const isHere = node.getSourceFile().fileName.startsWith(`${folder}/`)
      const isRenamed = symbol.name !== exported.name
      return isHere || isRenamed ? this.#describe(exported.name, symbol, node) : []
    })
  }

  #describe(name: string, symbol: TsSymbol, node: ast.Node): Export {
    if (ast.isFunctionDeclaration(node)) {
      const all = symbol.declarations.map((handle) => handle.resolve() as ast.FunctionDeclaration)
      const overloads = all.length > 1 ? all.filter(({ body }) => !body) : all
      return { kind: 'function', name, comment: commentOf(node), calls: overloads.map((one) => this.#call(name, one)) }
    }
    if (ast.isClassDeclaration(node)) return this.#class(name, symbol, node)
    if (ast.isVariableDeclaration(node)) {
      const definition = node.type ? `const ${name}: ${oneLine(node.type.getText())}` : ''
      return { kind: 'value', name, comment: commentOf(node.parent.parent), definition, fields: [] }
    }
    const type = this.#checker.getDeclaredTypeOfSymbol(symbol)
    // What a generic alias holds depends on its argument.
    const fields = ast.isTypeAliasDeclaration(node) && node.typeParameters ? [] : this.#fieldsOf(type)
    const text = node.getText().replace(/^export /, '')
    // A type that is derived from a value says nothing until it is spelled out.
    const definition = /typeof (?!\w+Events)/.test(text) ? `type ${name} =${this.#spelled(type)}` : text
    return { kind: 'type', name, comment: commentOf(node), definition: fields.length > 0 ? '' : definition, fields }
  }

  #class(name: string, symbol: TsSymbol, node: ast.ClassDeclaration): Export {
    const comment = commentOf(node)
    const calls: Call[] = []
    const fields: Field[] = []
    for (const member of node.members) {
      const { name: key } = member as { name?: ast.Node }
      const isHidden = /^(static|private|protected) /.test(member.getText()) || (key && !ast.isIdentifier(key))
      if (isHidden || commentOf(member).isInternal) continue
      if (ast.isConstructorDeclaration(member)) calls.push(this.#call(`new ${name}`, member))
      if (!key) continue
      const property = this.#checker.getSymbolAtLocation(key)!
      const [signature] = this.#checker.getSignaturesOfType(this.#checker.getTypeOfSymbol(property), SignatureKind.Call)
      const declaration = signature?.declaration?.resolve() as ast.SignatureDeclaration | undefined
      if (declaration) calls.push({ ...this.#call(key.getText(), declaration), comment: commentOf(member) })
      else fields.push(this.#field(property))
    }
    if (!name.endsWith('Error')) return { kind: 'class', name, comment, calls, fields }
    const code = this.#checker.getPropertyOfType(this.#checker.getDeclaredTypeOfSymbol(symbol), 'code')
    const [, literal] = /^['"](\w+)['"]$/.exec(code ? this.#field(code).type : '') ?? []
    return { kind: 'error', name, comment, code: literal, fields: fields.filter((one) => one.name !== 'code') }
  }

  #call(name: string, node: ast.SignatureDeclaration): Call {
    const parameters = node.parameters.map((parameter) => {
      const type = this.#checker.getTypeAtLocation(parameter)
      const written = ast.isIdentifier(parameter.name) ? parameter.name.text : nameFor(parameter.type?.getText())
      return {
        name: written,
        isOptional: !!(parameter.questionToken ?? parameter.initializer),
        type: oneLine(parameter.type?.getText() ?? this.#text(type)).replaceAll(/ \| undefined(?=[;,]| })/g, ''),
        fields: this.#fieldsOf(type, true),
      }
    })
    const head = node.typeParameters ? `${name}<${node.typeParameters.map((one) => one.name.text).join(', ')}>` : name
    const list = parameters.map(({ name, isOptional, type }) => `${name}${isOptional ? '?' : ''}: ${type}`)
    const result = ast.isConstructorDeclaration(node) ? '' : `: ${this.#resultOf(node)}`
    const short = `${head}(${list.join(', ')})${result}`
    const signature =
      short.length <= 110 || list.length === 0 ? short : `${head}(\n  ${list.join(',\n  ')},\n)${result}`
    return { name, signature, comment: commentOf(node), parameters }
  }

  #resultOf(node: ast.SignatureDeclaration): string {
    if (node.type) return oneLine(node.type.getText())
    return this.#text(this.#checker.getReturnTypeOfSignature(this.#checker.getSignatureFromDeclaration(node)!)!)
  }

  /**
   * Nothing for a class, a function or another library's type. For a parameter, nothing for an object with
   * methods either, and a union gives all its members' fields.
   */
  #fieldsOf(given: Type, isParameter = false): Field[] {
    const type = this.#checker.getNonNullableType(given)
    const members = type.isUnionType() ? (isParameter ? type.getTypes() : []) : [type]
    const properties = members.flatMap((member) => this.#checker.getPropertiesOfType(member))
    const nodes = properties.map(declarationOf)
    if (isParameter && nodes.some((node) => node && ast.isMethodSignatureDeclaration(node))) return []
    if (!nodes.every((node) => isOurs(node) && !ast.isClassDeclaration(node!.parent))) return []
    return [...new Map(properties.map((one) => this.#field(one)).map((one) => [JSON.stringify(one), one])).values()]
  }

  #field(property: TsSymbol): Field {
    const node = declarationOf(property)
    const isWritten = node && (ast.isPropertySignatureDeclaration(node) || ast.isPropertyDeclaration(node))
    const type = (isWritten && node.type?.getText()) || this.#text(this.#checker.getTypeOfSymbol(property))
    const isOptional = (property.flags & SymbolFlags.Optional) !== 0
    return {
      name: property.name + (isOptional ? '?' : ''),
      type: isOptional ? withoutUndefined(oneLine(type)) : oneLine(type),
      text: commentOf(node).text,
    }
  }

  #spelled(type: Type): string {
    return type.isUnionType()
      ? type
          .getTypes()
          .map((one) => `\n  | ${this.#text(one)}`)
          .join('')
      : ` ${this.#text(type)}`
  }

  #text(type: Type): string {
    return this.#checker
      .typeToString(
        type,
        undefined,
        TypeFormatFlags.NoTruncation |
          TypeFormatFlags.UseSingleQuotesForStringLiteralType |
          TypeFormatFlags.UseAliasDefinedOutsideCurrentScope,
      )
      .replaceAll(/(?<=\?: [^;]*) \| undefined(?=;)|;(?= })/g, '')
  }
}
