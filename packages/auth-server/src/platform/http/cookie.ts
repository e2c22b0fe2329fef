import type { Context } from 'koa';

/** A cookie that scripts and, over https, other hosts of the domain can neither read nor set. */
export function createCookie(name: string, lifetimeMs: number) {
  function read(ctx: Context): string | undefined {
    return ctx.cookies.get(fullName(ctx), { signed: false });
  }

  /** `null` removes it. */
  function write(ctx: Context, value: string | null): void {
    ctx.cookies.set(fullName(ctx), value, {
      httpOnly: true,
      sameSite: 'lax',
      secure: ctx.secure,
      signed: false,
      maxAge: lifetimeMs,
      overwrite: true,
    });
  }

  /** Browsers share cookies among a host's ports, so two servers on loopback would sign each other's people out. */
  function fullName(ctx: Context): string {
    return ctx.secure ? `__Host-gatehouse-${name}` : `gatehouse-${name}-${ctx.URL.port || 80}`;
  }

  return { read, write };
}
