import { wearsEffects } from '../jobs/open-effect.ts';
import type { Diagnostic } from '../../core/diagnostic.ts';
import type { CastMember, Tuning } from '../../core/effects/tuning.ts';
import type { SceneObject } from '../../core/protocol.ts';
import type { Dependencies } from '../files/disk-files.ts';
import { Document } from './document.ts';
import { EffectLoader } from './effect-loader.ts';
import type { Pass } from './pass.ts';

interface Member {
  /** Absent for the open model. */
  document?: Document;
  effect: EffectLoader;
}

const isOgreMesh = (document?: Document): boolean => wearsEffects(document?.model?.format);

/** The objects of the open model's scene: its own effect, and the other models with theirs. */
export class Cast {
  private members: Member[] = [];
  private lead?: Document;

  get objects(): SceneObject[] {
    const files = this.lead?.edits.objects ?? [];
    return this.members.map(({ document, effect }, at) => ({
      path: document?.path ?? this.lead?.path ?? '',
      scene: document?.scene,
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

  async update(lead: Document | undefined, tuning: Tuning[], pass: Pass): Promise<void> {
    const before = lead === this.lead ? this.members : [];
    const members: Member[] = [];
    const listed = lead?.edits.objects ?? [];
    const objects: CastMember[] = listed.length === 0 && isOgreMesh(lead) ? [{}] : listed;
    for (const [at, files] of objects.entries()) {
      const path = at > 0 ? files.model : undefined;
      const old = before.find((member) => member.document?.path === path && !members.includes(member));
      const document =
        old?.document ??
        (path === undefined ? undefined : new Document(path, { overrides: { settings: {}, maps: [] } }));
      const member = old ?? { document, effect: new EffectLoader() };
      members.push(member);
      await document?.update(pass);
      const model = document ?? lead;
      const own = files.effect === undefined &&
        isOgreMesh(model) && { effect: model?.path, worn: model?.materials.map(({ name }) => name) };
      const outfit = { ...files, ...own };
      await member.effect.update(outfit, tuning.at(at) ?? {}, outfit.effect && lead?.rootFor(outfit.effect), pass);
      await model?.provideTangents(member.effect.readsTangents, pass);
    }
    [this.lead, this.members] = [lead, members];
  }

  private get parts(): (Document | EffectLoader)[] {
    return this.members.flatMap(({ document, effect }) => (document ? [document, effect] : [effect]));
  }
}
