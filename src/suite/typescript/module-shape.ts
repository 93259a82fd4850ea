// Answers questions about a parsed module: what it imports and exports, and which module formats can hold it.
import type { AnyNode, Identifier, Literal, Pattern } from 'acorn';
import { nodesOf, type Syntax } from './syntax.js';

/** A name in an import or an export, which may be written as a string. */
export function nameOf(node: Identifier | Literal): string {
  return node.type === 'Identifier' ? node.name : String(node.value);
}

function namesIn(pattern: Pattern | null): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'ObjectPattern':
      return pattern.properties.flatMap((each) => namesIn(each.type === 'Property' ? each.value : each));
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesIn);
    case 'AssignmentPattern':
      return namesIn(pattern.left);
    case 'RestElement':
      return namesIn(pattern.argument);
    default:
      return [];
  }
}

/** The names that a statement exports, each with the module's own variable, where it has one behind it. */
export function exportsOf(node: AnyNode): { name: string; local?: string }[] {
  if (node.type === 'ExportAllDeclaration') return node.exported ? [{ name: nameOf(node.exported) }] : [];
  if (node.type === 'ExportDefaultDeclaration') {
    const { declaration } = node;
    const isDeclared = declaration.type === 'FunctionDeclaration' || declaration.type === 'ClassDeclaration';
    return [{ name: 'default', local: isDeclared ? declaration.id?.name : undefined }];
  }
  if (node.type !== 'ExportNamedDeclaration') return [];
  const { declaration, specifiers, source } = node;
  if (!declaration)
    return specifiers.map((each) => ({
      name: nameOf(each.exported),
      local: source ? undefined : nameOf(each.local),
    }));
  const declared = declaration.type === 'VariableDeclaration' ? declaration.declarations : [declaration];
  return declared.flatMap(({ id }) => namesIn(id)).map((name) => ({ name, local: name }));
}

/** The strings by which a module imports, re-exports or requires others. */
export function specifiersIn({ nodes }: Syntax): Literal[] {
  return nodes.flatMap((node) => {
    const isRequire = node.type === 'CallExpression' && Object(node.callee).name === 'require';
    const specifier = isRequire ? node.arguments[0] : 'source' in node ? node.source : undefined;
    return specifier?.type === 'Literal' && typeof specifier.value === 'string' ? [specifier] : [];
  });
}

export function hasModuleSyntax({ program }: Syntax): boolean {
  return program.body.some(({ type }) => /^(?:Import|Export)/.test(type));
}

/** Whether a top-level statement assigns to `module.exports`, as `export =` does, or to one of its fields. */
export function assignsModuleExports({ program, code }: Syntax): boolean {
  return program.body.some(({ start }) => code.startsWith('module.exports', start));
}

/** An `import.meta` or a top-level `await`, which CommonJS cannot hold. */
export function nodeNeedingModule({ program, nodes }: Syntax): AnyNode | undefined {
  const awaits = (node: AnyNode) =>
    node.type === 'AwaitExpression' || Object(node).await || Object(node).kind === 'await using';
  return (
    nodes.find((node) => node.type === 'MetaProperty' && node.meta.name === 'import') ??
    nodesOf(program, ({ type }) => type.includes('Function')).find(awaits)
  );
}
