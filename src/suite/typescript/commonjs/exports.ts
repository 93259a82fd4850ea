// Makes each export a plain property. As with `tsc`, a variable that changes lives in that property, and only what
// comes from another module has a getter.
import type { AnyNode, ExportDefaultDeclaration, VariableDeclarator } from 'acorn';
import type { Scope, Variable } from 'eslint-scope';
import { type Edit, insertion } from '../edits.js';
import { exportsOf, nameOf } from '../module-shape.js';
import type { Syntax } from '../syntax.js';

type Definition = Variable['defs'][number];

const propertyOf = (name: string) => `$$exports[${JSON.stringify(name)}]`;
const getterOf = (name: string, value: string) =>
  `$$getter($$exports, ${JSON.stringify(name)}, () => ${value});`;

/** The edits for a module's exports. `hoisted` runs first, since a circular import may read the exports early. */
export class ExportEdits {
  readonly edits: Edit[] = [];
  hoisted = '';
  private readonly syntax: Syntax;
  private readonly values: Map<string, string>;

  /** `values` has the expression that each imported name reads, and gains one for each export that changes. */
  constructor(syntax: Syntax, scope: Scope, values: Map<string, string>) {
    this.syntax = syntax;
    this.values = values;
    const { body } = syntax.program;
    const all = body.flatMap(exportsOf);
    if (all.length > 0 || body.some(({ type }) => type === 'ExportAllDeclaration'))
      this.hoisted = '$$define($$exports, "__esModule", { value: true });';
    for (const { name } of all) this.hoisted += `${propertyOf(name)} = void 0;`;
    for (const { name, local = '' } of all) {
      const variable = scope.set.get(local);
      if (variable) this.exportVariable(name, variable);
    }
    for (const node of body) this.rewrite(node);
  }

  private exportVariable(name: string, variable: Variable): void {
    const { body } = this.syntax.program;
    const statementOf = ({ name: { range = [0, 0] } }: Definition) =>
      body.find(({ end }) => range[0] < end) as AnyNode;
    const value = this.values.get(variable.name);
    const [first] = variable.defs;
    // A `var` in a block or in the head of a loop has no place for a write to follow it.
    const isNested = (each: Definition) =>
      each.type === 'Variable' &&
      ![statementOf(each), Object(statementOf(each)).declaration].includes(each.parent);
    if (value || variable.defs.some(isNested)) {
      const getter = getterOf(name, value ?? variable.name);
      if (first.type === 'ImportBinding') this.edits.push(insertion(statementOf(first).end, getter));
      else this.hoisted += getter;
      return;
    }

    const write = `${propertyOf(name)} = ${variable.name}`;
    for (const each of variable.defs) {
      const { end, init } = each.node as VariableDeclarator;
      if (each.type === 'FunctionName') this.hoisted += `${write};`;
      else if (each.type !== 'Variable') this.edits.push(insertion(statementOf(each).end, `${write};`));
      // A further declarator writes the property before the statement's next variable can read it.
      else if (init) this.edits.push(insertion(end, `, $$written${this.edits.length} = ${write}`));
    }
    if (variable.references.some((use) => use.isWrite() && !use.init))
      this.values.set(variable.name, propertyOf(name));
  }

  private rewrite(node: AnyNode): void {
    const { start, end } = node;
    if (node.type === 'ExportDefaultDeclaration') this.rewriteDefault(node);
    else if (node.type === 'ExportAllDeclaration') {
      const module = `$$require(${node.source.raw})`;
      const text = node.exported
        ? `${propertyOf(nameOf(node.exported))} = $$namespace(${module});`
        : `$$passOn(${module}, $$exports);`;
      this.edits.push({ start, end, text });
    } else if (node.type === 'ExportNamedDeclaration') {
      const getters = node.specifiers.map(({ local, exported }) => {
        const name = nameOf(local);
        return getterOf(
          nameOf(exported),
          name === 'default' ? '$$withDefault(all).default' : `all[${JSON.stringify(name)}]`,
        );
      });
      const text = node.source ? `{const all = $$require(${node.source.raw});${getters.join('')}}` : '';
      this.edits.push({ start, end: node.declaration?.start ?? end, text });
    }
  }

  private rewriteDefault({ start, end, declaration }: ExportDefaultDeclaration): void {
    const keywords = { start, end: start + 'export default'.length };
    const isDeclared = declaration.type === 'FunctionDeclaration' || declaration.type === 'ClassDeclaration';
    if (isDeclared && declaration.id) this.edits.push({ ...keywords, text: '' });
    else if (declaration.type === 'FunctionDeclaration') {
      // A function needs a name to be hoisted, and this is the one that `tsc` gives.
      const parameters = this.syntax.code.indexOf('(', declaration.start);
      this.edits.push({ ...keywords, text: '' }, insertion(parameters, ' default_1'));
      this.hoisted += `${propertyOf('default')} = default_1;`;
    } else this.edits.push({ ...keywords, text: `${propertyOf('default')} =` }, insertion(end, ';'));
  }
}
