import { describe, expect, test } from 'vitest';
import { routesOf } from '../support/routes.js';

describe('NestJS', () => {
  const routes = routesOf({
    'parts.ts': `import { applyDecorators, UseGuards } from '@nestjs/common';
      export class Throttle { canActivate() { return true; } }
      export class Jwt { canActivate() { return true; } }
      export class Roles { canActivate() { return true; } }
      export class Timing { intercept() {} }
      export class Logger { use() {} }
      export const AdminOnly = () => applyDecorators(UseGuards(Roles));`,
    'users.ts': `import { Controller, Get, Module, Param, ParseIntPipe, Patch, UseGuards, UseInterceptors, Version } from '@nestjs/common';
      import { AdminOnly, Jwt, Timing } from './parts';
      @Controller('users')
      @UseGuards(Jwt)
      export class UsersController {
        @Get(':id') find() {}
        @Patch(':id') @AdminOnly() @UseInterceptors(Timing) update(@Param('id', ParseIntPipe) id: number) {}
        @Get() @Version(['1', '2']) list() {}
        helper() {}
      }
      @Module({ controllers: [UsersController] })
      export class UsersModule {}`,
    'app.ts': `import { Controller, Get, MiddlewareConsumer, Module, RequestMethod, VERSION_NEUTRAL } from '@nestjs/common';
      import { APP_GUARD, RouterModule } from '@nestjs/core';
      import { Logger, Throttle } from './parts';
      import { UsersModule } from './users';
      @Controller({ path: 'health', version: VERSION_NEUTRAL })
      class Health { @Get() check() {} }
      @Module({
        imports: [UsersModule, RouterModule.register([{ path: 'admin', module: UsersModule }])],
        controllers: [Health],
        providers: [{ provide: APP_GUARD, useClass: Throttle }],
      })
      export class AppModule {
        configure(consumer: MiddlewareConsumer) {
          consumer.apply(Logger).exclude({ path: 'admin/users/:id', method: RequestMethod.GET }).forRoutes('admin');
        }
      }`,
    'main.ts': `import { ValidationPipe } from '@nestjs/common';
      import { NestFactory } from '@nestjs/core';
      import { AppModule } from './app';
      async function start() {
        const app = await NestFactory.create(AppModule);
        app.setGlobalPrefix('api', { exclude: ['health'] });
        app.enableVersioning({ defaultVersion: '1' });
        app.useGlobalPipes(new ValidationPipe());
      }`,
    'other.ts': `const Controller = (path: string) => (target: unknown) => {};
      const Get = () => (...parts: unknown[]) => {};
      @Controller('fake') export class Fake { @Get() list() {} }`,
  });

  test('paths have the global prefix, the version and the prefix of their module', async () => {
    expect(await routes.list()).toEqual([
      'GET /api/v1/admin/users',
      'GET /api/v1/admin/users/:id',
      'GET /api/v2/admin/users',
      'GET /health',
      'PATCH /api/v1/admin/users/:id',
    ]);
  });

  test('steps follow the request lifecycle, from global to the method', async () => {
    expect(await routes.labels('PATCH /api/v1/admin/users/42')).toEqual([
      'Logger',
      'Throttle',
      'Jwt',
      'Roles',
      'Timing',
      'ValidationPipe()',
      'ParseIntPipe',
      'UsersController.update',
    ]);
    expect(await routes.labels('GET /api/v1/admin/users/42')).toEqual(['Throttle', 'Jwt', 'UsersController.find']);
  });

  test("a change to a guard's method reaches the routes that it guards", async () => {
    const { items } = await routes.trigpoint.ask('impact', { symbols: ['Roles.canActivate'] });
    expect(items.filter((item) => item.kind === 'route').map((item) => item.name)).toEqual([
      'PATCH /api/v1/admin/users/:id',
    ]);
  });
});

describe('NestJS with several modules and applications', () => {
  const classes = (names: string) =>
    names
      .split(' ')
      .map((name) => `class ${name} {}`)
      .join('\n');
  const applies = (middleware: string, path: string) =>
    `{ configure(consumer: MiddlewareConsumer) { consumer.apply(${middleware}).forRoutes('${path}'); } }`;
  const start = (prefix: string) => `import { NestFactory } from '@nestjs/core';
    import { Root } from './app';
    const app = await NestFactory.create(Root);
    ${prefix}`;
  const routes = routesOf({
    'app.ts': `import { Controller, Get, Global, MiddlewareConsumer, Module, UseGuards } from '@nestjs/common';
      import { APP_GUARD } from '@nestjs/core';
      ${classes('OfDeep OfChild OfSibling OfGlobal Provided Inherited')}
      @UseGuards(Inherited) class Base {}
      @Controller('cats') class Cats extends Base { @Get(':id') find() {} }
      @Controller('stray') class Stray { @Get() find() {} }
      @Module({}) class Dynamic {
        static register() { return { module: Dynamic, controllers: [Cats], providers: [{ provide: APP_GUARD, useClass: Provided }] }; }
      }
      @Module({}) class Deep ${applies('OfDeep', '*')}
      @Module({ imports: [Deep] }) class Child ${applies('OfChild', '*')}
      @Module({}) class Sibling ${applies('OfSibling', 'cats/7')}
      @Global() @Module({}) class Everywhere ${applies('OfGlobal', '*')}
      @Module({ imports: [Child, Sibling, Everywhere, Dynamic.register()] }) export class Root {}`,
    'public.ts': start('app.enableCors();'),
    'internal.ts': start(''),
  });

  test("middleware runs by its module's distance from the root, and for the URLs that it names", async () => {
    const guards = ['Provided', 'Inherited', 'Cats.find'];
    expect(await routes.labels('GET /cats/7')).toEqual(['OfGlobal', 'OfChild', 'OfSibling', 'OfDeep', ...guards]);
    expect(await routes.labels('GET /cats/8')).toEqual(['OfGlobal', 'OfChild', 'OfDeep', ...guards]);
  });

  test('a controller of two applications is listed once, and shown for each', async () => {
    expect(await routes.list()).toEqual(['GET /cats/:id', 'GET /stray']);
    const { text } = await routes.trigpoint.ask('show', { symbols: ['GET /cats/7'] });
    expect(text).toMatch(/in internal\.ts[^]*in public\.ts, runs in order:\n.*cors/);
  });
});
