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
    'users.ts': `import { Controller, Get, Module, Patch, UseGuards, UseInterceptors, Version } from '@nestjs/common';
      import { AdminOnly, Jwt, Timing } from './parts';
      @Controller('users')
      @UseGuards(Jwt)
      export class UsersController {
        @Get(':id') find() {}
        @Patch(':id') @AdminOnly() @UseInterceptors(Timing) update() {}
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
      'UsersController.update',
    ]);
    expect(await routes.labels('GET /api/v1/admin/users/42')).toEqual([
      'Throttle',
      'Jwt',
      'ValidationPipe()',
      'UsersController.find',
    ]);
  });

  test("a change to a guard's method reaches the routes that it guards", async () => {
    const { items } = await routes.trigpoint.ask('impact', { symbols: ['Roles.canActivate'] });
    expect(items.filter((item) => item.kind === 'route').map((item) => item.name)).toEqual([
      'PATCH /api/v1/admin/users/:id',
    ]);
  });
});
