import type { Diagnostic } from '../../../core/diagnostic.ts';
import type { CastMember, Tuning } from '../../../core/effects/tuning.ts';
import type { SceneObject } from '../../../core/protocol.ts';
import type { Dependencies } from '../../../pipeline/files/disk-files.ts';
import { dropOf } from '../../../pipeline/files/drops.ts';
import { Document } from './document.ts';
import { EffectLoader } from './effect-loader.ts';
import type { EffectSource } from '../threads/effect-task.ts';
import type { Reading } from './reading.ts';

interface Member {
  /** Absent for the open model. */
  document?: Document;
  effect: EffectLoader;
}

/** The objects of the open model's scene: its own effect, and the other models with theirs. */
export class Cast {
  private members: Member[] = [];
  private lead?: Document;

  get objects(): SceneObject[] {
    const files = this.lead?.edits.objects ?? [];
    return this.members.map(({ document, effect }, at) => ({
      path: document?.path ?? this.lead?.path ?? '',
      model: document?.scene,
      effectFile: files.at(at)?.effect,
      effect: effect.loaded,
    }));
  }

  get dependencies(): Dependencies[] {
    return this.parts.flatMap((part) => part.dependencies);
  }

  get diagnostics(): Diagnostic[] {
    return this.parts.flatMap((part) => part.diagnostics);
  }

  get blobs(): [string, Uint8Array][] {
    return this.parts.flatMap((part) => part.blobs);
  }

  async update(lead: Document | undefined, tuning: Tuning[], pass: Reading): Promise<void> {
    const before = lead === this.lead ? this.members : [];
    const members: Member[] = [];
    const listed = lead?.edits.objects ?? [];
    const objects: CastMember[] = listed.length === 0 && lead?.ownEffect ? [{}] : listed;
    for (const [at, files] of objects.entries()) {
      const path = at > 0 ? files.model : undefined;
      const old = before.find((member) => member.document?.path === path && !members.includes(member));
      const member = old ?? newMember(path);
      members.push(member);
      await member.document?.update(pass);
      const model = member.document ?? lead;
      const source = files.effect === undefined ? model?.ownEffect : { file: files.effect };
      await member.effect.update(withRoot(source, lead), files.textures ?? {}, tuning.at(at) ?? {}, pass);
      await model?.provideTangents(member.effect.readsTangents, pass);
    }
    [this.lead, this.members] = [lead, members];
  }

  private get parts(): (Document | EffectLoader)[] {
    return this.members.flatMap(({ document, effect }) => (document ? [document, effect] : [effect]));
  }
}

function newMember(path: string | undefined): Member {
  const document = path === undefined ? undefined : new Document(path, { overrides: { settings: {}, maps: [] } });
  return { document, effect: new EffectLoader() };
}

function withRoot(source: EffectSource | undefined, lead: Document | undefined): EffectSource | undefined {
  return source && { ...source, root: dropOf(source.file) ?? lead?.rootFor(source.file) };
}
